#include "bsp/ui/wg-table-visits.h"

typedef struct
{
  char *filter;
  char *order;
  gint64 row;
  int column;
} Visit;

struct _WgTableVisits
{
  GHashTable *by_node;
  Visit *latest;
};

static void
visit_free (gpointer data)
{
  Visit *visit = data;

  g_free (visit->filter);
  g_free (visit->order);
  g_free (visit);
}

WgTableVisits *
wg_table_visits_new (void)
{
  WgTableVisits *visits = g_new0 (WgTableVisits, 1);

  visits->by_node = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, visit_free);
  return visits;
}

void
wg_table_visits_free (WgTableVisits *visits)
{
  g_return_if_fail (visits != NULL);

  g_hash_table_unref (visits->by_node);
  g_free (visits);
}

void
wg_table_visits_arrive (WgTableVisits *visits, WgNode *node, WgTableModel *model)
{
  g_return_if_fail (visits != NULL && WG_IS_NODE (node));

  g_autofree char *key =
      g_strjoin ("\n", wg_node_get_info (node)->file, wg_node_get_info (node)->key, NULL);
  if ((visits->latest = g_hash_table_lookup (visits->by_node, key)) == NULL)
    g_hash_table_insert (visits->by_node, g_steal_pointer (&key),
                         visits->latest = g_memdup2 (&(Visit){ .row = WG_NO_ROW }, sizeof (Visit)));
  wg_table_model_set_filter (model, visits->latest->filter);
  wg_table_model_set_order (model, visits->latest->order);
}

gint64
wg_table_visits_get_row (const WgTableVisits *visits, const WgTable *table, int *column)
{
  g_return_val_if_fail (visits != NULL && visits->latest != NULL && column != NULL, WG_NO_ROW);

  if (table == NULL || visits->latest->row >= table->n_rows)
    return WG_NO_ROW;
  *column = MIN (visits->latest->column, (int) table->columns->len - 1);
  return visits->latest->row;
}

void
wg_table_visits_leave (WgTableVisits *visits, WgTableView *view)
{
  g_return_if_fail (visits != NULL && visits->latest != NULL);

  WgTableModel *model = wg_table_view_get_model (view);
  g_free (visits->latest->filter);
  g_free (visits->latest->order);
  *visits->latest =
      (Visit){ g_strdup (wg_table_model_get_filter (model)),
               g_strdup (wg_table_model_get_order (model)), wg_table_view_get_selected (view),
               wg_table_view_get_selected_column (view) };
}
