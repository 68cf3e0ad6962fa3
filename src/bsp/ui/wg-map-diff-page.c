#include "bsp/ui/wg-map-diff-page.h"

#include "base/wg-path.h"
#include "base/wg-text.h"
#include "bsp/diff/wg-map-diff.h"
#include "bsp/wg-map-content.h"
#include "files/wg-file.h"
#include "shell/wg-compat.h"
#include "shell/widgets/wg-table-view.h"
#include "shell/widgets/wg-widgets.h"

#include <glib/gi18n.h>
#include <inttypes.h>

#define NAME_COLUMN 1
#define LONGEST_DETAIL 2000

typedef struct
{
  WgMapDiff *diff;
  WgTable *tables[2]; /* lumps and entities; the last column of each is its summary */
} Result;

struct _WgMapDiffPage
{
  WgPage parent_instance;
  GtkWidget *prompt, *result;
  GtkToggleButton *lumps_button, *entities_button;
  GtkLabel *heading, *detail;
  GtkEditable *search;
  WgTableView *view;
  Result shown;
  guint turn; /* tells the latest comparison from one that is still running */
};

G_DEFINE_FINAL_TYPE (WgMapDiffPage, wg_map_diff_page, WG_TYPE_PAGE)

typedef struct
{
  WgMapDiffPage *page; /* weak */
  guint turn;
  WgDocument *document;
  WgBsp *old;
  char *path;
  Result result;
} Comparison;

static void
result_clear (Result *result)
{
  g_clear_pointer (&result->diff, wg_map_diff_free);
  g_clear_pointer (&result->tables[0], wg_table_unref);
  g_clear_pointer (&result->tables[1], wg_table_unref);
}

static void
add_texts (WgTable *table, const char *const *texts, guint count)
{
  for (guint i = 0; i < count; i++)
    wg_table_add_text (table, texts[i], NULL);
}

static void
tabulate (Result *result)
{
  WgTable *lumps = result->tables[0] = wg_table_new_list ("q:lump s:name s:change s:summary");
  WgTable *entities = result->tables[1] =
      wg_table_new_list ("s:change s:classname s:name_or_origin s:summary");

  for (guint i = 0; i < result->diff->lumps->len; i++)
    {
      const WgLumpChange *change = &g_array_index (result->diff->lumps, WgLumpChange, i);
      g_autofree char *summary = wg_lump_change_summarise (change);

      wg_table_add_row (lumps, NULL);
      wg_table_add_number (lumps, change->index[change->index[0] < 0], NULL);
      add_texts (lumps,
                 (const char *[]){ change->name, _ (wg_change_get_name (change->change)), summary },
                 3);
    }
  for (guint i = 0; i < result->diff->entities->len; i++)
    {
      const WgEntityChange *change = &g_array_index (result->diff->entities, WgEntityChange, i);
      g_autofree char *summary = wg_entity_change_summarise (change);

      wg_table_add_row (entities, NULL);
      add_texts (entities,
                 (const char *[]){ _ (wg_change_get_name (change->change)), change->classname,
                                   change->targetname ?: change->origin, summary },
                 4);
    }
}

static gboolean
shows_lumps (WgMapDiffPage *self)
{
  return gtk_toggle_button_get_active (self->lumps_button);
}

static void
show_table (WgMapDiffPage *self)
{
  const WgMapDiff *diff = self->shown.diff;

  wg_table_view_show (self->view, self->shown.tables[!shows_lumps (self)], FALSE);
  gtk_widget_set_visible (self->prompt, diff == NULL);
  gtk_widget_set_visible (self->result, diff != NULL);
  if (diff == NULL)
    return;

  const WgTable *table = self->shown.tables[!shows_lumps (self)];
  const char *query = gtk_editable_get_text (self->search);
  g_autoptr (GArray) rows = *query != '\0' ? wg_table_search (table, query, NULL) : NULL;
  g_autofree char *found =
      rows != NULL ? g_strdup_printf (_ ("Rows found: %u of %" PRId64), rows->len, table->n_rows)
                   : NULL;
  g_autofree char *lumps = g_strdup_printf (_ ("Lumps (%u)"), diff->lumps->len),
                  *entities = g_strdup_printf (_ ("Entities (%u)"), diff->entities->len);
  g_autofree char *same = g_strdup_printf (
      _ ("Lumps that are the same in both: %u. Select a row for its whole summary."), diff->n_same);
  gtk_button_set_label (GTK_BUTTON (self->lumps_button), lumps);
  gtk_button_set_label (GTK_BUTTON (self->entities_button), entities);
  wg_table_view_set_rows (self->view, rows);
  gtk_label_set_text (self->detail,
                      found != NULL ? found
                      : diff->lumps->len + diff->entities->len == 0
                          ? (diff->lacks_entities
                                 ? _ ("What could be read is the same, but some entities are "
                                      "missing from both maps.")
                                 : _ ("The two maps have the same lumps and entities."))
                      : shows_lumps (self)
                          ? same
                          : _ ("Entities are matched by targetname, or else by class and origin."));
}

static void
comparison_run (gpointer data, WgJob *job)
{
  Comparison *comparison = data;
  WgProblems *problems = wg_document_get_problems (comparison->document);
  g_autoptr (WgSource) source = wg_file_open (comparison->path, &job->error);
  g_autoptr (WgBsp) new = source != NULL ? wg_bsp_load (source, NULL, problems, &job->error) : NULL;

  if (new != NULL &&
      (comparison->result.diff = wg_map_diff_run (comparison->old, new, problems, &job->progress,
                                                  job->cancellable)) != NULL)
    tabulate (&comparison->result);
}

static void
comparison_done (gpointer workspace, gpointer data, const GError *error)
{
  Comparison *comparison = data;
  WgMapDiffPage *self = comparison->page;
  g_autofree char *path = wg_path_display (comparison->path),
                  *heading = g_strdup_printf (_ ("From this map to %s"), path);

  wg_document_publish (comparison->document);
  if (error != NULL)
    wg_workspace_say (workspace, "%s: %s", path, error->message);
  if (self == NULL || self->turn != comparison->turn || comparison->result.diff == NULL)
    return;
  result_clear (&self->shown);
  self->shown = comparison->result;
  comparison->result = (Result){ NULL };
  gtk_label_set_text (self->heading, heading);
  show_table (self);
}

static void
comparison_clear (gpointer data)
{
  Comparison *comparison = data;

  g_clear_weak_pointer (&comparison->page);
  result_clear (&comparison->result);
  g_object_unref (comparison->document);
  wg_bsp_unref (comparison->old);
  g_free (comparison->path);
}

static gboolean
can_show (WgSelection *selection)
{
  return wg_map_content_get (wg_selection_get_inspection (selection))->extents != NULL;
}

static void
compare_with (gpointer page, const char *path)
{
  static const WgJobType type = { comparison_run, comparison_done, comparison_clear };
  WgSelection *selection = wg_page_get_selection (page);

  if (!can_show (selection))
    return;

  Comparison *comparison = g_new (Comparison, 1);
  *comparison = (Comparison){
    NULL, ++WG_MAP_DIFF_PAGE (page)->turn, g_object_ref (wg_selection_get_document (selection)),
    wg_bsp_ref (wg_map_content_get (wg_selection_get_inspection (selection))->bsp), g_strdup (path)
  };
  g_set_weak_pointer (&comparison->page, page);
  wg_workspace_start_job (wg_page_get_workspace (page), _ ("Comparing"), &type, comparison);
}

static void
on_action (GtkWidget *page, const char *action, GVariant *parameter)
{
  if (parameter != NULL)
    compare_with (page, g_variant_get_string (parameter, NULL));
  else
    wg_compat_choose (page, WG_CHOOSE_FILE, _ ("Compare With"), NULL, compare_with);
}

static void
on_picked (WgMapDiffPage *self, gint64 row)
{
  g_auto (WgCursor) cursor = { self->shown.tables[!shows_lumps (self)] };

  wg_cursor_seek (&cursor, row, NULL);
  g_autofree char *start = g_strndup (wg_cursor_get (&cursor, cursor.table->columns->len - 1).text,
                                      LONGEST_DETAIL),
                  *text = wg_text_make_visible (start);
  gtk_label_set_text (self->detail, text);
}

/* NULL unless the row is a lump that this map has. */
static const WgLumpChange *
get_own_lump (WgMapDiffPage *self, gint64 row)
{
  const WgLumpChange *change =
      shows_lumps (self) ? &g_array_index (self->shown.diff->lumps, WgLumpChange, row) : NULL;

  return change != NULL && change->index[0] != WG_NO_LUMP ? change : NULL;
}

static WgLinkState
find_link (gpointer self, WgCursor *cursor, guint column)
{
  return column == NAME_COLUMN && get_own_lump (self, cursor->row) != NULL ? WG_LINK_SOUND
                                                                           : WG_LINK_NONE;
}

/* Goes to the first byte that differs. */
static void
on_followed (WgMapDiffPage *self, gint64 row)
{
  const WgMapContent *map =
      wg_map_content_get (wg_selection_get_inspection (wg_page_get_selection (self)));
  const WgLumpChange *change = get_own_lump (self, row);

  on_picked (self, row);
  if (change == NULL)
    return;

  g_autoptr (WgAddress) address = wg_map_content_make_address (map, change->index[0], WG_NO_ROW);
  wg_selection_go_to_bytes (wg_page_get_selection (self), address,
                            wg_lump_get_start (map->bsp, &map->bsp->lumps[change->index[0]]) +
                                change->first_difference,
                            (guint64) change->first_difference < change->length[0]);
}

static void
show_node (WgPage *page, gboolean is_new)
{
  WgMapDiffPage *self = WG_MAP_DIFF_PAGE (page);

  if (!is_new && !wg_selection_is_reload (wg_page_get_selection (page)))
    return;
  self->turn++;
  result_clear (&self->shown);
  show_table (self);
}

static void
wg_map_diff_page_dispose (GObject *object)
{
  WG_MAP_DIFF_PAGE (object)->turn++;
  result_clear (&WG_MAP_DIFF_PAGE (object)->shown);
  G_OBJECT_CLASS (wg_map_diff_page_parent_class)->dispose (object);
}

static void
wg_map_diff_page_class_init (WgMapDiffPageClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->dispose = wg_map_diff_page_dispose;
  WG_PAGE_CLASS (class)->show_node = show_node;
  g_type_ensure (WG_TYPE_TABLE_VIEW);
  gtk_widget_class_install_action (widget_class, "diff.choose", NULL, on_action);
  gtk_widget_class_install_action (widget_class, "diff.with", "s", on_action);
  gtk_widget_class_set_template_from_resource (widget_class, WG_UI ("map-diff-page"));
  gtk_widget_class_bind_template_child (widget_class, WgMapDiffPage, prompt);
  gtk_widget_class_bind_template_child (widget_class, WgMapDiffPage, result);
  gtk_widget_class_bind_template_child (widget_class, WgMapDiffPage, lumps_button);
  gtk_widget_class_bind_template_child (widget_class, WgMapDiffPage, entities_button);
  gtk_widget_class_bind_template_child (widget_class, WgMapDiffPage, heading);
  gtk_widget_class_bind_template_child (widget_class, WgMapDiffPage, detail);
  gtk_widget_class_bind_template_child (widget_class, WgMapDiffPage, search);
  gtk_widget_class_bind_template_child (widget_class, WgMapDiffPage, view);
  gtk_widget_class_bind_template_callback (widget_class, show_table);
  gtk_widget_class_bind_template_callback (widget_class, on_picked);
  gtk_widget_class_bind_template_callback (widget_class, on_followed);
}

static void
wg_map_diff_page_init (WgMapDiffPage *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  wg_table_view_set_link_func (self->view, find_link, self);
}

const WgPageInfo wg_map_diff_page_info = {
  "diff",   N_ ("Compare"),      "wg-compare-symbolic", WG_LAYOUT_WIDE, wg_map_diff_page_get_type,
  can_show, .rank = WG_RANK_TOOL
};
