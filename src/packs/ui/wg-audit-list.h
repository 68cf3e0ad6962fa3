/* An audit's files as the table and the grid have them: filtered, sorted and selected. A grid's
 * cell stands for every frame of an animation. The struct lies in the widget that owns it. */
#pragma once

#include "packs/ui/wg-audit-item.h"

/* These are in the order of the drop-down. */
typedef enum
{
  WG_AUDIT_FILTER_ALL,
  WG_AUDIT_FILTER_FAULTS,
  WG_AUDIT_FILTER_FINDINGS,
  WG_AUDIT_FILTER_UNUSED,
  WG_AUDIT_FILTER_UNREVIEWED,
  WG_AUDIT_FILTER_REDO,
  WG_AUDIT_FILTER_ACCEPTED,
} WgAuditFilter;

typedef struct
{
  GtkColumnView *table; /* borrowed, as is the grid */
  GtkGridView *grid;
  GtkSingleSelection *rows;
  GtkSelectionModel *cells;
  gboolean in_grid;
  char *folded_search;

  /*< private >*/
  WgAuditFilter filter;
  GtkFilter *row_filter, *cell_filter;
} WgAuditList;

void wg_audit_list_init (WgAuditList *list,
                         GListModel *items,
                         GtkColumnView *table,
                         GtkGridView *grid);
void wg_audit_list_clear (WgAuditList *list);

void wg_audit_list_filter (WgAuditList *list, WgAuditFilter filter, const char *search);
/* Call it once every frame of every animation is among the items. */
void wg_audit_list_complete (WgAuditList *list);
void wg_audit_list_use_grid (WgAuditList *list, gboolean in_grid);

/* Returns a new array of borrowed items. */
GPtrArray *wg_audit_list_get_selected (WgAuditList *list);
/* `direction` is 1 or -1. */
void wg_audit_list_step (WgAuditList *list, int direction);
/* Selects the first row for which `matches` (item, `data`) holds, and says whether there is one. */
gboolean wg_audit_list_select_match (WgAuditList *list, GEqualFunc matches, gconstpointer data);
/* Selects that row, or the last. */
void wg_audit_list_select_row (WgAuditList *list, guint position);
