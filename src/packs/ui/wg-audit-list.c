#include "packs/ui/wg-audit-list.h"

#include "core/wg-search.h"
#include "packs/ui/wg-audit-cell.h"
#include "packs/ui/wg-audit-table.h"
#include "shell/wg-compat.h"
#include "shell/widgets/wg-widgets.h"

static gboolean
is_row_shown (gpointer object, gpointer data)
{
  const WgAuditItem *item = object;
  WgAuditList *list = data;
  const gboolean passes[] = {
    [WG_AUDIT_FILTER_ALL] = TRUE,
    [WG_AUDIT_FILTER_FAULTS] = wg_audit_file_has_fault (item->file),
    [WG_AUDIT_FILTER_FINDINGS] = item->file->findings->len > 0,
    [WG_AUDIT_FILTER_UNUSED] =
        item->file->status != WG_STATUS_REPLACES &&
        !(item->file->status == WG_STATUS_SIDE_FILE && item->file->is_in_place),
    [WG_AUDIT_FILTER_UNREVIEWED] =
        item->verdict == WG_VERDICT_NONE || item->verdict == WG_VERDICT_CHANGED,
    [WG_AUDIT_FILTER_REDO] = item->verdict == WG_VERDICT_REDO,
    [WG_AUDIT_FILTER_ACCEPTED] = item->verdict == WG_VERDICT_ACCEPT,
  };

  return passes[list->filter] && (list->folded_search == NULL ||
                                  wg_search_text_contains (item->name, list->folded_search) ||
                                  strstr (item->kinds, list->folded_search) != NULL);
}

static gboolean
is_cell_shown (gpointer object, gpointer list)
{
  const GPtrArray *frames = ((WgAuditItem *) object)->frames;

  for (guint i = 0; frames->pdata[0] == object && i < frames->len; i++)
    if (is_row_shown (frames->pdata[i], list))
      return TRUE;
  return FALSE;
}

static GListModel *
filter_and_sort (WgAuditList *list, GListModel *items, GtkCustomFilterFunc func, GtkFilter **filter)
{
  *filter = GTK_FILTER (gtk_custom_filter_new (func, list, NULL));
  return G_LIST_MODEL (gtk_sort_list_model_new (
      G_LIST_MODEL (gtk_filter_list_model_new (g_object_ref (items), *filter)),
      g_object_ref (gtk_column_view_get_sorter (list->table))));
}

void
wg_audit_list_init (WgAuditList *list, GListModel *items, GtkColumnView *table, GtkGridView *grid)
{
  g_return_if_fail (list != NULL && G_IS_LIST_MODEL (items));

  g_autoptr (GtkListItemFactory) factory = wg_audit_cell_new_factory ();

  *list = (WgAuditList){ table, grid };
  wg_audit_table_add_columns (table);
  list->rows =
      wg_widgets_new_selection (filter_and_sort (list, items, is_row_shown, &list->row_filter));
  list->cells = GTK_SELECTION_MODEL (
      gtk_multi_selection_new (filter_and_sort (list, items, is_cell_shown, &list->cell_filter)));
  gtk_column_view_set_model (table, GTK_SELECTION_MODEL (list->rows));
  gtk_grid_view_set_factory (grid, factory);
}

void
wg_audit_list_clear (WgAuditList *list)
{
  g_return_if_fail (list != NULL);

  g_clear_object (&list->cells);
  g_clear_object (&list->rows);
  g_clear_pointer (&list->folded_search, g_free);
}

/* A verdict does not filter anew, or the list would shift under the reviewer. */
void
wg_audit_list_filter (WgAuditList *list, WgAuditFilter filter, const char *search)
{
  g_return_if_fail (list != NULL && search != NULL);

  g_free (list->folded_search);
  list->folded_search = *search != '\0' ? g_utf8_casefold (search, -1) : NULL;
  list->filter = filter;
  gtk_filter_changed (list->row_filter, GTK_FILTER_CHANGE_DIFFERENT);
  gtk_filter_changed (list->cell_filter, GTK_FILTER_CHANGE_DIFFERENT);
  if (gtk_single_selection_get_selected_item (list->rows) == NULL)
    gtk_single_selection_set_selected (list->rows, 0);
}

void
wg_audit_list_complete (WgAuditList *list)
{
  g_return_if_fail (list != NULL);

  gtk_filter_changed (list->cell_filter, GTK_FILTER_CHANGE_LESS_STRICT);
}

void
wg_audit_list_use_grid (WgAuditList *list, gboolean in_grid)
{
  g_return_if_fail (list != NULL);

  list->in_grid = in_grid;
  /* A grid loads its thumbnails even while hidden, so it gets its model when first shown. */
  if (in_grid)
    gtk_grid_view_set_model (list->grid, list->cells);
}

static GtkSelectionModel *
get_model (WgAuditList *list)
{
  return list->in_grid ? list->cells : GTK_SELECTION_MODEL (list->rows);
}

GPtrArray *
wg_audit_list_get_selected (WgAuditList *list)
{
  g_return_val_if_fail (list != NULL, NULL);

  g_autoptr (GtkBitset) selected = gtk_selection_model_get_selection (get_model (list));
  GPtrArray *items = g_ptr_array_new ();
  GtkBitsetIter iter;
  guint position;

  for (gboolean more = gtk_bitset_iter_init_first (&iter, selected, &position); more;
       more = gtk_bitset_iter_next (&iter, &position))
    {
      g_autoptr (WgAuditItem) item =
          g_list_model_get_item (G_LIST_MODEL (get_model (list)), position);

      /* The selection lags behind a list that is being emptied. */
      if (item == NULL)
        continue;
      if (list->in_grid)
        g_ptr_array_extend (items, item->frames, NULL, NULL);
      else
        g_ptr_array_add (items, item);
    }
  return items;
}

void
wg_audit_list_step (WgAuditList *list, int direction)
{
  g_return_if_fail (list != NULL);

  g_autoptr (GtkBitset) selected = gtk_selection_model_get_selection (get_model (list));
  guint from =
      direction > 0 ? gtk_bitset_get_maximum (selected) : gtk_bitset_get_minimum (selected);
  guint position = gtk_bitset_is_empty (selected) ? 0 : from + direction;

  if (position >= g_list_model_get_n_items (G_LIST_MODEL (get_model (list))))
    return;
  gtk_selection_model_select_item (get_model (list), position, TRUE);
  wg_compat_scroll_to (list->in_grid ? GTK_WIDGET (list->grid) : GTK_WIDGET (list->table),
                       position);
}

void
wg_audit_list_select_row (WgAuditList *list, guint position)
{
  g_return_if_fail (list != NULL);

  guint n_rows = g_list_model_get_n_items (G_LIST_MODEL (list->rows));

  if (n_rows == 0)
    return;
  gtk_single_selection_set_selected (list->rows, MIN (position, n_rows - 1));
  wg_compat_scroll_to (GTK_WIDGET (list->table), MIN (position, n_rows - 1));
}

gboolean
wg_audit_list_select_match (WgAuditList *list, GEqualFunc matches, gconstpointer data)
{
  g_return_val_if_fail (list != NULL && matches != NULL, FALSE);

  for (guint position = 0; position < g_list_model_get_n_items (G_LIST_MODEL (list->rows));
       position++)
    {
      g_autoptr (WgAuditItem) item = g_list_model_get_item (G_LIST_MODEL (list->rows), position);

      if (matches (item, data))
        {
          wg_audit_list_select_row (list, position);
          return TRUE;
        }
    }
  return FALSE;
}
