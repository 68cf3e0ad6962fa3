#include "bsp/ui/wg-records-page.h"

#include "base/wg-path.h"
#include "bsp/records/wg-table-work.h"
#include "bsp/ui/wg-layout-bar.h"
#include "bsp/ui/wg-map-export.h"
#include "bsp/ui/wg-row-picker.h"
#include "bsp/ui/wg-stride-list.h"
#include "bsp/ui/wg-table-text.h"
#include "shell/wg-compat.h"
#include "shell/widgets/wg-widgets.h"

#include <glib/gi18n.h>
#include <inttypes.h>

#define TYPING_PAUSE_MILLISECONDS 350
#define OFFERED_STRIDES 5

struct _WgRecordsPage
{
  WgPage parent_instance;
  GtkEditable *filter, *go_to;
  WgLayoutBar *layout_bar;
  WgTableView *view;
  WgStrideList *strides;
  GtkWidget *layout_row, *empty;
  GtkLabel *status;

  WgInspection *inspection; /* NULL while the page is hidden */
  WgTableModel *model;      /* belongs to the view */
  WgRowPicker picker;
  char *failure; /* of the layout, or of a job */
  guint pause;
  GCancellable *measuring;
};

G_DEFINE_FINAL_TYPE (WgRecordsPage, wg_records_page, WG_TYPE_PAGE)

static gboolean
shows_records (WgRecordsPage *self)
{
  return wg_page_is (self, &wg_records_page_info);
}

static const WgMapContent *
get_map (WgRecordsPage *self)
{
  return wg_map_content_get (self->inspection);
}

static void
update_status (WgRecordsPage *self)
{
  if (self->inspection == NULL)
    return;

  const WgTable *table = self->picker.fields.table;
  const char *problem = self->failure ?: wg_table_model_get_problem (self->model);
  g_autofree char *query = wg_table_model_describe (self->model);
  g_autofree char *about = wg_table_text_describe (
      get_map (self), table,
      shows_records (self) ? wg_layout_bar_get_bytes (self->layout_bar).size : 0,
      wg_layout_bar_is_remembered (self->layout_bar));
  g_autofree char *text =
      query != NULL ? g_strjoin (" ", query, shows_records (self) ? about : NULL, NULL) : NULL;
  gtk_label_set_text (self->status, problem ?: text ?: about);
  wg_widgets_set_class (GTK_WIDGET (self->status), "error", problem != NULL);
}

static void
set_failure (WgRecordsPage *self, const char *failure)
{
  const WgTable *table = self->picker.fields.table;

  g_free (self->failure);
  self->failure = g_strdup (failure);
  update_status (self);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "table.export", table != NULL);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "table.propose-types",
                                 failure == NULL && table != NULL && table->layout != NULL &&
                                     table->layout->size_only && table->n_rows > 0);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "table.remember",
                                 wg_layout_bar_can_remember (self->layout_bar));
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "table.forget",
                                 wg_layout_bar_can_forget (self->layout_bar));
}

static void
on_measured (gpointer owner, GArray *ranges, const GError *error)
{
  WgRecordsPage *self = owner;

  if (ranges != NULL)
    wg_table_view_set_ranges (self->view, ranges);
  else
    set_failure (self, error->message);
}

static void
study_table (WgRecordsPage *self)
{
  WgTable *table = wg_table_model_get_table (self->model);

  if (table != NULL && table->layout != NULL)
    wg_table_work_measure (table, wg_table_model_get_found (self->model), get_map (self)->bsp, self,
                           &self->measuring, on_measured);
  if (self->picker.fields.are_stale)
    wg_table_fields_describe (&self->picker.fields,
                              MAX (0, wg_table_view_get_selected (self->view)));
}

static gboolean
on_pause (gpointer data)
{
  WgRecordsPage *self = data;

  self->pause = 0;
  study_table (self);
  return G_SOURCE_REMOVE;
}

/* Reading every row again for each key that is typed would be a waste. */
static void
study_table_soon (WgRecordsPage *self)
{
  wg_job_cancel (&self->measuring);
  g_clear_handle_id (&self->pause, g_source_remove);
  self->pause = g_timeout_add (TYPING_PAUSE_MILLISECONDS, on_pause, self);
}

static void
on_rows_changed (WgRecordsPage *self)
{
  if (self->inspection == NULL ||
      self->picker.fields.table != wg_table_model_get_table (self->model))
    return;
  update_status (self);
  study_table_soon (self);
}

/* Takes ownership of `table`, which may be NULL. */
static void
set_table (WgRecordsPage *self, WgTable *table)
{
  g_autoptr (WgTable) owned = table;
  g_autofree char *example = wg_table_text_suggest_filter (table);

  wg_job_cancel (&self->measuring);
  self->picker.fields.table = table;
  wg_table_view_show (self->view, table, TRUE);
  g_object_set (self->filter, "placeholder-text", example, NULL);
  gtk_widget_set_visible (self->empty, table == NULL);
  set_failure (self, NULL);
}

/* Text, pictures and archives have no record size to guess at. */
static gboolean
is_known (const WgLump *lump)
{
  static const WgLumpContent known[] = { WG_LUMP_ENTITIES, WG_LUMP_STRINGS, WG_LUMP_MIP_TEXTURES,
                                         WG_LUMP_PAKFILE,  WG_LUMP_WAVES,   WG_LUMP_GAME,
                                         WG_LUMP_LIGHT };

  for (gsize i = 0; lump != NULL && i < G_N_ELEMENTS (known); i++)
    if (lump->content == known[i])
      return TRUE;
  return FALSE;
}

/* A layout that does not parse leaves the last good table on show. */
static void
apply_layout (WgRecordsPage *self)
{
  g_autoptr (GError) error = NULL;
  WgTable *table = wg_layout_bar_make_table (self->layout_bar, &error);
  WgLocation bytes = wg_layout_bar_get_bytes (self->layout_bar);

  if (error != NULL)
    set_failure (self, error->message);
  else
    set_table (self, table);
  gtk_widget_set_visible (GTK_WIDGET (self->strides), !is_known (get_map (self)->lump));
  wg_stride_list_set_bytes (self->strides, &bytes, get_map (self)->bsp->family->big_endian,
                            OFFERED_STRIDES);
}

static void
on_layout_changed (WgRecordsPage *self)
{
  self->picker.fields.are_stale = TRUE;
  apply_layout (self);
}

static void
on_layout_saved (WgRecordsPage *self, const char *failure)
{
  if (failure != NULL)
    wg_workspace_say (wg_page_get_workspace (self), "%s", failure);
  set_failure (self, failure);
}

static void
on_go_to (WgRecordsPage *self)
{
  g_autofree char *text = g_strstrip (g_strdup (gtk_editable_get_text (self->go_to)));
  gint64 count = self->picker.fields.table != NULL ? self->picker.fields.table->n_rows : 0, row;

  if (count == 0)
    return;
  if (!g_ascii_string_to_signed (text, 10, 0, count - 1, &row, NULL))
    {
      wg_workspace_say (wg_page_get_workspace (self),
                        _ ("Type a row’s number, from 0 to %" PRId64 "."), count - 1);
      return;
    }
  wg_row_picker_go_to (&self->picker, row, -1);
  gtk_widget_grab_focus (GTK_WIDGET (self->view));
}

static gboolean
go_to (WgPage *page)
{
  return gtk_widget_grab_focus (GTK_WIDGET (WG_RECORDS_PAGE (page)->go_to));
}

static void
on_filter_activated (WgRecordsPage *self)
{
  gtk_widget_grab_focus (GTK_WIDGET (self->view));
}

static void
on_filter_stopped (WgRecordsPage *self)
{
  wg_table_model_set_filter (self->model, "");
  on_filter_activated (self);
}

static void
update (WgPage *page)
{
  wg_row_picker_follow_selection (&WG_RECORDS_PAGE (page)->picker);
}

static void
show_node (WgPage *page, gboolean is_new)
{
  WgRecordsPage *self = WG_RECORDS_PAGE (page);
  WgSelection *selection = wg_page_get_selection (page);

  wg_row_picker_arrive (&self->picker, selection, shows_records (self));
  self->inspection = wg_inspection_ref (wg_selection_get_inspection (selection));
  if (shows_records (self))
    {
      wg_layout_bar_show (self->layout_bar, self->inspection, is_new);
      apply_layout (self);
    }
  else
    set_table (self, wg_table_ref (get_map (self)->table));
  self->picker.fields.are_stale =
      (self->picker.fields.table != NULL && self->picker.fields.table != get_map (self)->table) ||
      wg_selection_get_described (selection) != self->inspection;
  g_clear_handle_id (&self->pause, g_source_remove);
  study_table (self);
}

static void
leave (WgPage *page)
{
  WgRecordsPage *self = WG_RECORDS_PAGE (page);
  g_autoptr (WgInspection) inspection = g_steal_pointer (&self->inspection);

  wg_row_picker_leave (&self->picker);
  g_clear_handle_id (&self->pause, g_source_remove);
  wg_layout_bar_show (self->layout_bar, NULL, FALSE);
  wg_stride_list_set_bytes (self->strides, NULL, FALSE, 0);
  set_table (self, NULL);
}

static void
export_to (gpointer page, const char *path)
{
  if (WG_RECORDS_PAGE (page)->picker.fields.table != NULL)
    wg_map_export_table (wg_page_get_workspace (page), WG_RECORDS_PAGE (page)->model, path);
}

static void
choose_export (WgRecordsPage *self)
{
  g_autofree char *name = wg_map_export_make_name (wg_page_get_workspace (self), NULL, ".csv");

  wg_compat_choose (GTK_WIDGET (self), WG_CHOOSE_SAVE,
                    wg_table_model_get_found (self->model) != NULL
                        ? _ ("Export the Rows Found")
                        : _ ("Export Every Row of the Table"),
                    name, export_to);
}

static void
on_text_action (GtkWidget *page, const char *action, GVariant *parameter)
{
  WgRecordsPage *self = WG_RECORDS_PAGE (page);
  const char *text = g_variant_get_string (parameter, NULL);

  if (g_str_equal (action, "table.export-to"))
    export_to (page, text);
  else if (g_str_equal (action, "table.layout"))
    wg_layout_bar_set_text (self->layout_bar, text);
  else if (g_str_equal (action, "table.filter"))
    wg_table_model_set_filter (self->model, text);
  else
    wg_table_model_set_order (self->model, text);
}

static void
on_action (GtkWidget *page, const char *action, GVariant *parameter)
{
  WgRecordsPage *self = WG_RECORDS_PAGE (page);

  if (g_str_equal (action, "table.export"))
    choose_export (self);
  else if (g_str_equal (action, "table.propose-types"))
    wg_layout_bar_propose_types (self->layout_bar, self->picker.fields.table->layout->stride);
  else
    {
      (g_str_equal (action, "table.remember") ? wg_layout_bar_remember
                                              : wg_layout_bar_forget) (self->layout_bar);
      set_failure (self, NULL);
    }
}

/* Under any other name than a CSV file's, the bytes are exported. */
static gboolean
export_page (WgPage *page, const char *path)
{
  if (WG_RECORDS_PAGE (page)->picker.fields.table == NULL ||
      (path != NULL && !wg_path_has_extension (path, "csv")))
    return FALSE;
  if (path != NULL)
    export_to (page, path);
  else
    choose_export (WG_RECORDS_PAGE (page));
  return TRUE;
}

static void
set_up (WgPage *page)
{
  gtk_widget_set_visible (WG_RECORDS_PAGE (page)->layout_row,
                          shows_records (WG_RECORDS_PAGE (page)));
}

static void
wg_records_page_finalize (GObject *object)
{
  wg_row_picker_clear (&WG_RECORDS_PAGE (object)->picker);
  g_free (WG_RECORDS_PAGE (object)->failure);
  G_OBJECT_CLASS (wg_records_page_parent_class)->finalize (object);
}

static void
wg_records_page_class_init (WgRecordsPageClass *class)
{
  static const char *const actions[] = { "table.export", "table.propose-types", "table.remember",
                                         "table.forget" };
  static const char *const text_actions[] = { "table.export-to", "table.layout", "table.filter",
                                              "table.sort" };
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);
  WgPageClass *page_class = WG_PAGE_CLASS (class);

  G_OBJECT_CLASS (class)->finalize = wg_records_page_finalize;
  page_class->export = export_page;
  page_class->go_to = go_to;
  page_class->leave = leave;
  page_class->set_up = set_up;
  page_class->show_node = show_node;
  page_class->update = update;
  g_type_ensure (WG_TYPE_LAYOUT_BAR);
  g_type_ensure (WG_TYPE_STRIDE_LIST);
  g_type_ensure (WG_TYPE_TABLE_MODEL);
  g_type_ensure (WG_TYPE_TABLE_VIEW);
  for (gsize i = 0; i < G_N_ELEMENTS (actions); i++)
    gtk_widget_class_install_action (widget_class, actions[i], NULL, on_action);
  for (gsize i = 0; i < G_N_ELEMENTS (text_actions); i++)
    gtk_widget_class_install_action (widget_class, text_actions[i], "s", on_text_action);
  gtk_widget_class_set_template_from_resource (widget_class, WG_UI ("records-page"));
  gtk_widget_class_bind_template_child (widget_class, WgRecordsPage, filter);
  gtk_widget_class_bind_template_child (widget_class, WgRecordsPage, go_to);
  gtk_widget_class_bind_template_child (widget_class, WgRecordsPage, layout_bar);
  gtk_widget_class_bind_template_child (widget_class, WgRecordsPage, layout_row);
  gtk_widget_class_bind_template_child (widget_class, WgRecordsPage, view);
  gtk_widget_class_bind_template_child (widget_class, WgRecordsPage, strides);
  gtk_widget_class_bind_template_child (widget_class, WgRecordsPage, empty);
  gtk_widget_class_bind_template_child (widget_class, WgRecordsPage, status);
  gtk_widget_class_bind_template_callback (widget_class, on_filter_activated);
  gtk_widget_class_bind_template_callback (widget_class, on_filter_stopped);
  gtk_widget_class_bind_template_callback (widget_class, on_layout_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_layout_saved);
  gtk_widget_class_bind_template_callback (widget_class, on_go_to);
}

static void
wg_records_page_init (WgRecordsPage *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  wg_row_picker_init (&self->picker, self->view);
  self->model = wg_table_view_get_model (self->view);
  g_signal_connect_object (self->model, "changed", G_CALLBACK (on_rows_changed), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->model, "notify", G_CALLBACK (update_status), self,
                           G_CONNECT_SWAPPED);
  set_failure (self, NULL);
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
