#include "bsp/ui/wg-map-diff-page.h"

#include "base/wg-path.h"
#include "bsp/ui/wg-change-list.h"
#include "bsp/wg-map-content.h"
#include "files/wg-file.h"
#include "shell/pages/level/wg-level-loader.h"
#include "shell/wg-compat.h"
#include "shell/widgets/wg-table-view.h"
#include "shell/widgets/wg-widgets.h"

#include <glib/gi18n.h>

struct _WgMapDiffPage
{
  WgPage parent_instance;
  GtkWidget *result;
  GtkLabel *heading;
  WgTableView *lumps;
  WgChangeList *changes;

  WgMapDiff *diff;
  GPtrArray *rows; /* the WgLumpChange of each row, or NULL for the entities */
  gint64 listed;   /* the row whose changes are on show */
  guint turn;      /* tells the latest comparison from one that is still running */
};

G_DEFINE_FINAL_TYPE (WgMapDiffPage, wg_map_diff_page, WG_TYPE_PAGE)

typedef struct
{
  WgMapDiffPage *page; /* weak */
  guint turn;
  WgDocument *document;
  WgBsp *old;
  char *path;
  WgMapDiff *diff;
} Comparison;

static void
add_row (
    WgTable *table, const char *name, WgChange change, const gint64 counts[3], const char *summary)
{
  wg_table_add_row (table, NULL);
  wg_table_add_text (table, name, NULL);
  wg_table_add_text (table, _ (wg_change_get_name (change)), NULL);
  for (int i = 0; i < 3; i++)
    wg_table_add_number (table, counts[i] > 0 ? counts[i] : -1, NULL);
  wg_table_add_text (table, summary, NULL);
}

static void
add_entities (WgTable *table, const GArray *changes)
{
  gint64 counts[WG_CHANGE_UNREADABLE + 1] = { 0 };
  guint n_moved = 0;

  for (guint i = 0; i < changes->len; i++)
    {
      counts[g_array_index (changes, WgEntityChange, i).change]++;
      n_moved += wg_entity_change_is_move (&g_array_index (changes, WgEntityChange, i));
    }

  g_autofree char *moved = g_strdup_printf (_ ("only moved: %u"), n_moved);
  add_row (table, _ ("Entities"), WG_CHANGE_CHANGED, counts,
           counts[WG_CHANGE_UNREADABLE] > 0 ? _ ("some could not be compared")
           : n_moved > 0                    ? moved
                                            : NULL);
}

/* The entities of all partitions have one row, which stands in for that of their lump. */
static WgTable *
tabulate (const WgMapDiff *diff, GPtrArray *rows)
{
  WgTable *table = wg_table_new_list ("s:lump s:change q:added q:removed q:changed s:summary");

  if (diff->entities->len > 0)
    {
      add_entities (table, diff->entities);
      g_ptr_array_add (rows, NULL);
    }
  for (guint i = 0; i < diff->lumps->len; i++)
    {
      WgLumpChange *lump = &g_array_index (diff->lumps, WgLumpChange, i);
      g_autofree char *summary = wg_lump_change_summarise (lump);

      if (lump->content == WG_LUMP_ENTITIES && diff->entities->len > 0)
        continue;
      add_row (table, lump->name, lump->change,
               (gint64[]){ lump->n_added, lump->n_removed, lump->n_changed }, summary);
      g_ptr_array_add (rows, lump);
    }
  return table;
}

static void
on_lump_picked (WgMapDiffPage *self, gint64 row)
{
  if (row != self->listed)
    wg_change_list_show (self->changes, wg_page_get_selection (self), self->diff,
                         self->rows->pdata[row]);
  self->listed = row;
}

/* Takes ownership of `diff`, which may be NULL. */
static void
set_diff (WgMapDiffPage *self, WgMapDiff *diff)
{
  g_autoptr (WgMapDiff) old = self->diff;

  g_ptr_array_set_size (self->rows, 0);
  g_autoptr (WgTable) table = diff != NULL ? tabulate (diff, self->rows) : NULL;
  self->diff = diff;
  self->listed = WG_NO_ROW;
  wg_table_view_show (self->lumps, table, FALSE);
  wg_change_list_show_message (
      self->changes,
      diff != NULL && diff->lacks_entities
          ? _ ("What could be read is the same, but some entities are missing from both maps.")
          : _ ("The two maps have the same lumps and entities."));
  gtk_widget_set_visible (self->result, diff != NULL);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "diff.next", self->rows->len > 0);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "diff.previous", self->rows->len > 0);
  wg_table_view_step (self->lumps, 1);
}

static void
comparison_run (gpointer data, WgJob *job)
{
  Comparison *comparison = data;
  WgProblems *problems = wg_document_get_problems (comparison->document);
  g_autoptr (WgSource) source = wg_file_open (comparison->path, &job->error);
  g_autoptr (WgBsp) new = source != NULL ? wg_bsp_load (source, NULL, problems, &job->error) : NULL;

  if (new != NULL)
    comparison->diff = wg_map_diff_run (comparison->old, new, NULL, problems, &job->progress);
}

static void
comparison_done (gpointer workspace, gpointer data, const GError *error)
{
  Comparison *comparison = data;
  WgMapDiffPage *self = comparison->page;
  g_autofree char *path = wg_path_display (comparison->path);

  wg_document_publish (comparison->document);
  if (error != NULL)
    wg_workspace_say (workspace, "%s: %s", path, error->message);
  if (self == NULL || self->turn != comparison->turn || comparison->diff == NULL)
    return;

  g_autofree char *heading = g_strdup_printf (
      _ ("From this map to %s. Lumps that are the same: %u."), path, comparison->diff->n_same);
  gtk_label_set_text (self->heading, heading);
  set_diff (self, g_steal_pointer (&comparison->diff));
}

static void
comparison_clear (gpointer data)
{
  Comparison *comparison = data;

  g_clear_weak_pointer (&comparison->page);
  g_clear_pointer (&comparison->diff, wg_map_diff_unref);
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
on_step (GtkWidget *page, const char *action, GVariant *parameter)
{
  wg_change_list_step (WG_MAP_DIFF_PAGE (page)->changes,
                       g_str_equal (action, "diff.next") ? 1 : -1);
}

static void
on_show_in_level (GtkWidget *page, const char *action, GVariant *parameter)
{
  const WgMapDiff *diff = WG_MAP_DIFF_PAGE (page)->diff;

  if (diff != NULL)
    wg_level_loader_show_changes (wg_level_loader_get (wg_page_get_workspace (page)),
                                  wg_source_get_path (diff->maps[0]->source),
                                  wg_source_get_path (diff->maps[1]->source), TRUE);
}

static void
on_ran_out (WgMapDiffPage *self, int direction)
{
  if (wg_table_view_step (self->lumps, direction))
    wg_change_list_step (self->changes, direction);
  else
    wg_workspace_say (wg_page_get_workspace (self), "%s",
                      direction > 0 ? _ ("There is no later change.")
                                    : _ ("There is no earlier change."));
}

/* Goes to the first byte that differs, in this map unless only the other has the lump. */
static void
on_lump_followed (WgMapDiffPage *self, gint64 row)
{
  const WgLumpChange *change = self->rows->pdata[row];

  on_lump_picked (self, row);
  if (change == NULL)
    return;

  int side = change->index[0] == WG_NO_LUMP;
  const WgBsp *bsp = self->diff->maps[side];
  g_autoptr (WgAddress) address = wg_map_make_address (bsp, change->index[side], WG_NO_ROW);
  wg_selection_go_to_bytes (wg_page_get_selection (self), address,
                            wg_lump_get_start (bsp, &bsp->lumps[change->index[side]]) +
                                change->first_difference,
                            (guint64) change->first_difference < change->length[side]);
}

/* A reload compares the same two maps again. */
static void
show_node (WgPage *page, gboolean is_new)
{
  WgMapDiffPage *self = WG_MAP_DIFF_PAGE (page);
  g_autofree char *other = !is_new && self->diff != NULL
                               ? g_strdup (wg_source_get_path (self->diff->maps[1]->source))
                               : NULL;
  const WgBsp *bsp =
      wg_map_content_get (wg_selection_get_inspection (wg_page_get_selection (page)))->bsp;

  if (!is_new && (self->diff == NULL || self->diff->maps[0]->source == bsp->source))
    return;
  self->turn++;
  set_diff (self, NULL);
  if (other != NULL)
    compare_with (self, other);
}

static void
wg_map_diff_page_dispose (GObject *object)
{
  WG_MAP_DIFF_PAGE (object)->turn++;
  g_clear_pointer (&WG_MAP_DIFF_PAGE (object)->diff, wg_map_diff_unref);
  g_clear_pointer (&WG_MAP_DIFF_PAGE (object)->rows, g_ptr_array_unref);
  G_OBJECT_CLASS (wg_map_diff_page_parent_class)->dispose (object);
}

static void
wg_map_diff_page_class_init (WgMapDiffPageClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->dispose = wg_map_diff_page_dispose;
  WG_PAGE_CLASS (class)->show_node = show_node;
  g_type_ensure (WG_TYPE_CHANGE_LIST);
  g_type_ensure (WG_TYPE_TABLE_VIEW);
  gtk_widget_class_install_action (widget_class, "diff.choose", NULL, on_action);
  gtk_widget_class_install_action (widget_class, "diff.with", "s", on_action);
  gtk_widget_class_install_action (widget_class, "diff.show-in-level", NULL, on_show_in_level);
  gtk_widget_class_install_action (widget_class, "diff.next", NULL, on_step);
  gtk_widget_class_install_action (widget_class, "diff.previous", NULL, on_step);
  gtk_widget_class_set_template_from_resource (widget_class, WG_UI ("map-diff-page"));
  gtk_widget_class_bind_template_child (widget_class, WgMapDiffPage, result);
  gtk_widget_class_bind_template_child (widget_class, WgMapDiffPage, heading);
  gtk_widget_class_bind_template_child (widget_class, WgMapDiffPage, lumps);
  gtk_widget_class_bind_template_child (widget_class, WgMapDiffPage, changes);
  gtk_widget_class_bind_template_callback (widget_class, on_lump_picked);
  gtk_widget_class_bind_template_callback (widget_class, on_lump_followed);
  gtk_widget_class_bind_template_callback (widget_class, on_ran_out);
}

static void
wg_map_diff_page_init (WgMapDiffPage *self)
{
  self->rows = g_ptr_array_new ();
  gtk_widget_init_template (GTK_WIDGET (self));
  wg_table_view_fit (self->lumps);
}

const WgPageInfo wg_map_diff_page_info = {
  "diff",   N_ ("Compare"),      "wg-compare-symbolic", WG_LAYOUT_WIDE, wg_map_diff_page_get_type,
  can_show, .rank = WG_RANK_TOOL
};
