#include "bsp/ui/wg-records-page.h"

#include "base/wg-path.h"
#include "bsp/records/wg-lump-table.h"
#include "bsp/records/wg-table-work.h"
#include "bsp/ui/wg-layout-bar.h"
#include "bsp/ui/wg-map-export.h"
#include "bsp/wg-map-content.h"
#include "shell/wg-compat.h"
#include "shell/widgets/wg-table-view.h"
#include "shell/widgets/wg-widgets.h"

#include <glib/gi18n.h>
#include <inttypes.h>

#define TYPING_PAUSE_MILLISECONDS 350
/* Enough to colour the bytes that the hex pane has in sight. */
#define DESCRIBED_BYTES 512

struct _WgRecordsPage
{
  WgPage parent_instance;
  GtkEditable *search, *go_to;
  WgLayoutBar *layout_bar;
  WgTableView *view;
  GtkWidget *empty, *remember;
  GtkLabel *status;

  WgInspection *inspection; /* NULL while the page is hidden */
  WgTable *table;
  WgLinker *linker;
  gboolean filling;
  gboolean fields_are_stale; /* they are of another layout than the table's */
  guint pause;
  GCancellable *measuring, *searching;
};

G_DEFINE_FINAL_TYPE (WgRecordsPage, wg_records_page, WG_TYPE_PAGE)

static gboolean
shows_records (WgRecordsPage *self)
{
  return wg_page_is (self, &wg_records_page_info);
}

static gboolean
is_guess (WgRecordsPage *self)
{
  return self->table != NULL && self->table != wg_map_content_get (self->inspection)->table;
}

static void
say (WgRecordsPage *self, const char *text, gboolean is_error)
{
  gtk_label_set_text (self->status, text);
  wg_widgets_set_class (GTK_WIDGET (self->status), "error", is_error);
}

static const char *
describe_layout (WgRecordsPage *self)
{
  if (!is_guess (self))
    return self->table->layout->size_only ? _ ("Only the record’s size is known, not its fields.")
                                          : "";
  if (wg_layout_bar_is_remembered (self->layout_bar))
    return _ ("This layout is your guess. It is remembered for every map of this family.");
  return wg_map_content_get (self->inspection)->lump != NULL
             ? _ ("This layout is your guess, and only a preview until it is remembered.")
             : _ ("This layout is your guess.");
}

static void
describe_table (WgRecordsPage *self)
{
  const WgTable *table = self->table;
  g_autoptr (GString) text = g_string_new (NULL);
  guint64 size = self->inspection->bytes.size -
                 MIN (self->inspection->bytes.size, wg_layout_bar_get_skip (self->layout_bar));

  if (table == NULL)
    g_string_printf (
        text, _ ("No layout is known for these %" PRIu64 " bytes. Type one, or choose a stride."),
        size);
  else if (table->layout == NULL)
    g_string_printf (text, _ ("Rows: %" PRId64), table->n_rows);
  else
    g_string_printf (text, _ ("%" PRId64 " × %u bytes. %s"), table->n_rows, table->layout->stride,
                     describe_layout (self));
  if (table != NULL && table->layout != NULL && table->remainder > 0)
    {
      g_autofree char *strides = wg_record_layout_format_strides (size, table->layout->stride);
      g_string_append_printf (text,
                              _ (" Bytes left over: %" PRIu64 ". Strides that would fit: %s."),
                              table->remainder, strides);
    }
  say (self, text->str, FALSE);
}

/* Makes the fields pane and the hex colours follow the table around `row`. */
static void
describe_rows (WgRecordsPage *self, gint64 row)
{
  WgField *root = wg_field_new_root ();
  g_auto (WgCursor) cursor = { self->table };
  gint64 reach = self->table != NULL && self->table->layout != NULL
                     ? CLAMP (DESCRIBED_BYTES / self->table->layout->stride, 1, 64)
                     : 0;

  for (gint64 i = MAX (0, row - reach / 2);
       self->table != NULL && i <= row + reach && wg_cursor_seek (&cursor, i, NULL); i++)
    wg_linker_describe_row (self->linker, &cursor, root);
  self->fields_are_stale = FALSE;
  wg_selection_set_fields (wg_page_get_selection (self), root);
}

static void
on_measured (gpointer owner, GArray *ranges, const GError *error)
{
  WgRecordsPage *self = owner;

  if (ranges != NULL)
    wg_table_view_set_ranges (self->view, ranges);
  else
    say (self, error->message, TRUE);
}

static void
study_table (WgRecordsPage *self)
{
  if (self->table != NULL && self->table->layout != NULL)
    wg_table_work_measure (self->table, wg_map_content_get (self->inspection)->bsp, self,
                           &self->measuring, on_measured);
  if (self->fields_are_stale)
    describe_rows (self, MAX (0, wg_table_view_get_selected (self->view)));
}

static gboolean
on_pause (gpointer data)
{
  WgRecordsPage *self = data;

  self->pause = 0;
  study_table (self);
  return G_SOURCE_REMOVE;
}

/* Takes ownership of `table`. */
static void
set_table (WgRecordsPage *self, WgTable *table)
{
  wg_job_cancel (&self->measuring);
  wg_job_cancel (&self->searching);
  g_clear_pointer (&self->table, wg_table_unref);
  self->table = table;
  wg_table_view_show (self->view, table, TRUE);
  gtk_widget_set_visible (self->empty, table == NULL);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "table.export", table != NULL);
}

static void
update_actions (WgRecordsPage *self)
{
  gboolean can_remember = wg_layout_bar_can_remember (self->layout_bar);

  gtk_widget_action_set_enabled (GTK_WIDGET (self), "table.remember", can_remember);
  gtk_widget_set_visible (self->remember, can_remember);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "table.forget",
                                 wg_layout_bar_can_forget (self->layout_bar));
}

/* A layout that does not parse leaves the last good table on show. */
static gboolean
apply_layout (WgRecordsPage *self)
{
  g_autoptr (GError) error = NULL;
  WgTable *table = wg_layout_bar_make_table (self->layout_bar, &error);

  update_actions (self);
  if (error != NULL)
    {
      say (self, error->message, TRUE);
      return FALSE;
    }
  set_table (self, table);
  describe_table (self);
  return TRUE;
}

static void
on_layout_changed (WgRecordsPage *self)
{
  if (self->filling || !apply_layout (self))
    return;
  self->fields_are_stale = TRUE;
  g_clear_handle_id (&self->pause, g_source_remove);
  self->pause = g_timeout_add (TYPING_PAUSE_MILLISECONDS, on_pause, self);
}

static void
on_layout_saved (WgRecordsPage *self, const char *failure)
{
  update_actions (self);
  if (failure != NULL)
    wg_workspace_say (wg_page_get_workspace (self), "%s", failure);
  if (self->inspection != NULL && failure != NULL)
    say (self, failure, TRUE);
  else if (self->inspection != NULL)
    describe_table (self);
}

static void
on_found (gpointer owner, GArray *rows, const GError *error)
{
  WgRecordsPage *self = owner;
  g_autofree char *text =
      g_strdup_printf (_ ("Rows found: %u of %" PRId64), rows->len, self->table->n_rows);

  wg_table_view_set_rows (self->view, rows);
  say (self, text, FALSE);
}

static void
on_search (WgRecordsPage *self)
{
  if (self->table == NULL || shows_records (self))
    return;
  wg_job_cancel (&self->searching);
  if (*gtk_editable_get_text (self->search) != '\0')
    wg_table_work_search (self->table, gtk_editable_get_text (self->search), self, &self->searching,
                          on_found);
  else
    {
      wg_table_view_set_rows (self->view, NULL);
      describe_table (self);
      wg_page_update (WG_PAGE (self));
    }
}

/* The field of a row, which is made first if it is not among those on show. */
static const WgField *
find_group (WgRecordsPage *self, gint64 row)
{
  g_autofree char *name = g_strdup_printf ("[%" PRId64 "]", row);
  WgSelection *selection = wg_page_get_selection (self);

  if (self->fields_are_stale ||
      wg_field_find_child (wg_selection_get_described (selection)->fields, name) == NULL)
    describe_rows (self, row);
  return wg_field_find_child (wg_selection_get_described (selection)->fields, name);
}

/* In a list the fields are not the cells. Selecting one of them opens the row in the pane. */
static const WgField *
choose_field (WgRecordsPage *self, const WgField *group, int column)
{
  if (shows_records (self))
    return column >= 0 ? wg_field_get_child (group, column) : group;

  const WgField *named =
      column >= 0 ? wg_field_find_child (group, wg_table_get_column (self->table, column)->name)
                  : NULL;
  if (named != NULL && named->location.source != NULL)
    return named;
  for (guint i = 0; i < wg_field_count_children (group); i++)
    if (wg_field_get_child (group, i)->location.source != NULL)
      return wg_field_get_child (group, i);
  return group;
}

static void
on_picked (WgRecordsPage *self, gint64 row, int column)
{
  /* A list's row has the fields pane to itself, so that all of an entity's keys are in sight. */
  self->filling = TRUE;
  self->fields_are_stale |= !shows_records (self);
  const WgField *group = find_group (self, row);
  const WgField *field = group != NULL ? choose_field (self, group, column) : NULL;
  if (field != NULL)
    wg_selection_select_field (wg_page_get_selection (self), field);
  self->filling = FALSE;
}

static WgLinkState
find_link (gpointer data, WgCursor *cursor, guint column)
{
  WgRecordsPage *self = data;
  WgLumpLink link;

  if (self->linker == NULL || !wg_linker_follow (self->linker, cursor, column, &link))
    return WG_LINK_NONE;
  return link.inside ? WG_LINK_SOUND : WG_LINK_BROKEN;
}

static void
on_followed (WgRecordsPage *self, gint64 row, int column)
{
  g_auto (WgCursor) cursor = { self->table };
  WgLumpLink link;

  on_picked (self, row, column);
  if (column >= 0 && self->linker != NULL && wg_cursor_seek (&cursor, row, NULL) &&
      wg_linker_follow (self->linker, &cursor, column, &link) && link.inside)
    {
      g_autoptr (WgAddress) address = wg_map_content_make_address (
          wg_map_content_get (self->inspection), link.lump, link.index);
      wg_selection_go_to_address (wg_page_get_selection (self), address);
    }
}

static void
on_go_to (WgRecordsPage *self)
{
  g_autofree char *text = g_strstrip (g_strdup (gtk_editable_get_text (self->go_to)));
  gint64 row;

  if (self->table == NULL || self->table->n_rows == 0)
    return;
  if (!g_ascii_string_to_signed (text, 10, 0, self->table->n_rows - 1, &row, NULL))
    {
      wg_workspace_say (wg_page_get_workspace (self),
                        _ ("Type a row’s number, from 0 to %" PRId64 "."), self->table->n_rows - 1);
      return;
    }
  wg_table_view_select (self->view, row, -1);
  on_picked (self, row, -1);
  gtk_widget_grab_focus (GTK_WIDGET (self->view));
}

static gboolean
go_to (WgPage *page)
{
  return gtk_widget_grab_focus (GTK_WIDGET (WG_RECORDS_PAGE (page)->go_to));
}

static void
update (WgPage *page)
{
  WgRecordsPage *self = WG_RECORDS_PAGE (page);
  WgLocation bytes = wg_selection_get_place (wg_page_get_selection (page))->bytes;

  if (self->filling || self->table == NULL)
    return;

  gint64 row = wg_table_find_row (self->table, &bytes);
  guint64 offset = bytes.offset - wg_table_locate_row (self->table, row).offset;
  int column = -1;
  for (guint i = 0; row != WG_NO_ROW && shows_records (self) && i < self->table->columns->len; i++)
    if (offset - wg_table_get_column (self->table, i)->offset <
            wg_table_get_column (self->table, i)->size &&
        bytes.size <= wg_table_get_column (self->table, i)->size)
      column = i;
  wg_table_view_select (self->view, row, column);
  self->filling = TRUE;
  if (row != WG_NO_ROW)
    find_group (self, row);
  self->filling = FALSE;
}

static void
show_node (WgPage *page, gboolean is_new)
{
  WgRecordsPage *self = WG_RECORDS_PAGE (page);
  WgSelection *selection = wg_page_get_selection (page);

  self->inspection = wg_inspection_ref (wg_selection_get_inspection (selection));
  const WgMapContent *map = wg_map_content_get (self->inspection);
  self->linker = map->lump != NULL ? wg_linker_new (map->bsp, map->lump) : NULL;
  if (shows_records (self))
    {
      wg_layout_bar_show (self->layout_bar, self->inspection, is_new);
      apply_layout (self);
    }
  else
    {
      set_table (self, wg_table_ref (map->table));
      if (is_new)
        gtk_editable_set_text (self->search, "");
      on_search (self);
    }
  self->fields_are_stale =
      is_guess (self) || wg_selection_get_described (selection) != self->inspection;
  study_table (self);
}

static void
leave (WgPage *page)
{
  WgRecordsPage *self = WG_RECORDS_PAGE (page);

  g_clear_handle_id (&self->pause, g_source_remove);
  set_table (self, NULL);
  wg_layout_bar_show (self->layout_bar, NULL, FALSE);
  update_actions (self);
  g_clear_pointer (&self->linker, wg_linker_free);
  g_clear_pointer (&self->inspection, wg_inspection_unref);
}

static void
export_to (gpointer page, const char *path)
{
  WgRecordsPage *self = page;

  if (self->table != NULL)
    wg_map_export_table (wg_page_get_workspace (page), self->table,
                         wg_table_view_get_rows (self->view), path);
}

static void
on_action (GtkWidget *page, const char *action, GVariant *parameter)
{
  g_autofree char *name = wg_map_export_make_name (wg_page_get_workspace (page), NULL, ".csv");

  if (g_str_equal (action, "table.export"))
    wg_compat_choose (page, WG_CHOOSE_SAVE,
                      wg_table_view_get_rows (WG_RECORDS_PAGE (page)->view) != NULL
                          ? _ ("Export the Rows Found")
                          : _ ("Export Every Row of the Table"),
                      name, export_to);
  else if (g_str_equal (action, "table.export-to"))
    export_to (page, g_variant_get_string (parameter, NULL));
  else
    wg_layout_bar_set_text (WG_RECORDS_PAGE (page)->layout_bar,
                            g_variant_get_string (parameter, NULL));
}

static void
on_save_action (GtkWidget *page, const char *action, GVariant *parameter)
{
  WgRecordsPage *self = WG_RECORDS_PAGE (page);

  if (g_str_equal (action, "table.remember"))
    wg_layout_bar_remember (self->layout_bar);
  else
    wg_layout_bar_forget (self->layout_bar);
  update_actions (self);
}

/* Under any other name than a CSV file's, the bytes are exported. */
static gboolean export(WgPage *page, const char *path)
{
  if (WG_RECORDS_PAGE (page)->table == NULL ||
      (path != NULL && g_ascii_strcasecmp (wg_path_get_extension (path), "csv") != 0))
    return FALSE;
  if (path != NULL)
    export_to (page, path);
  else
    on_action (GTK_WIDGET (page), "table.export", NULL);
  return TRUE;
}

static void
set_up (WgPage *page)
{
  WgRecordsPage *self = WG_RECORDS_PAGE (page);

  gtk_widget_set_visible (GTK_WIDGET (self->search), !shows_records (self));
  gtk_widget_set_visible (GTK_WIDGET (self->layout_bar), shows_records (self));
  wg_table_view_set_link_func (self->view, find_link, self);
}

static void
wg_records_page_class_init (WgRecordsPageClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);
  WgPageClass *page_class = WG_PAGE_CLASS (class);

  page_class->export = export;
  page_class->go_to = go_to;
  page_class->leave = leave;
  page_class->set_up = set_up;
  page_class->show_node = show_node;
  page_class->update = update;
  g_type_ensure (WG_TYPE_LAYOUT_BAR);
  g_type_ensure (WG_TYPE_TABLE_VIEW);
  gtk_widget_class_install_action (widget_class, "table.export", NULL, on_action);
  gtk_widget_class_install_action (widget_class, "table.export-to", "s", on_action);
  gtk_widget_class_install_action (widget_class, "table.layout", "s", on_action);
  gtk_widget_class_install_action (widget_class, "table.remember", NULL, on_save_action);
  gtk_widget_class_install_action (widget_class, "table.forget", NULL, on_save_action);
  gtk_widget_class_set_template_from_resource (widget_class, WG_UI ("records-page"));
  gtk_widget_class_bind_template_child (widget_class, WgRecordsPage, search);
  gtk_widget_class_bind_template_child (widget_class, WgRecordsPage, go_to);
  gtk_widget_class_bind_template_child (widget_class, WgRecordsPage, layout_bar);
  gtk_widget_class_bind_template_child (widget_class, WgRecordsPage, view);
  gtk_widget_class_bind_template_child (widget_class, WgRecordsPage, empty);
  gtk_widget_class_bind_template_child (widget_class, WgRecordsPage, remember);
  gtk_widget_class_bind_template_child (widget_class, WgRecordsPage, status);
  gtk_widget_class_bind_template_callback (widget_class, on_search);
  gtk_widget_class_bind_template_callback (widget_class, on_layout_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_layout_saved);
  gtk_widget_class_bind_template_callback (widget_class, on_go_to);
  gtk_widget_class_bind_template_callback (widget_class, on_picked);
  gtk_widget_class_bind_template_callback (widget_class, on_followed);
}

static void
wg_records_page_init (WgRecordsPage *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  update_actions (self);
}

static gboolean
has_list (WgSelection *selection)
{
  const WgTable *table = wg_map_content_get (wg_selection_get_inspection (selection))->table;

  return table != NULL && table->layout == NULL;
}

static gboolean
has_lump_bytes (WgSelection *selection)
{
  return wg_inspection_has_map_bytes (wg_selection_get_inspection (selection));
}

const WgPageInfo wg_contents_page_info = {
  "contents",          N_ ("Contents"),          "edit-find-symbolic",
  WG_LAYOUT_PICTURE,   wg_records_page_get_type, has_list,
  .rank = WG_RANK_DATA
};
const WgPageInfo wg_records_page_info = { "records",
                                          N_ ("Records"),
                                          "wg-table-symbolic",
                                          WG_LAYOUT_TABLE,
                                          wg_records_page_get_type,
                                          has_lump_bytes,
                                          .rank = WG_RANK_DATA + 10 };
