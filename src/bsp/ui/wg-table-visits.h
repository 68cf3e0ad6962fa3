/* How each node's table was left: its filter, its order and its selected cell. It lasts as long as
 * its page, so that going back finds everything as it was. */
#pragma once

#include "core/wg-node.h"
#include "shell/widgets/wg-table-view.h"

typedef struct _WgTableVisits WgTableVisits;

WgTableVisits *wg_table_visits_new (void);
void wg_table_visits_free (WgTableVisits *visits);

/* Gives `model` the filter and the order that the table of `node` was left with. */
void wg_table_visits_arrive (WgTableVisits *visits, WgNode *node, WgTableModel *model);
/* Returns the row that was selected there, if `table` has it, and otherwise WG_NO_ROW. `table` may
 * be NULL. */
gint64 wg_table_visits_get_row (const WgTableVisits *visits, const WgTable *table, int *column);
/* Notes how `view` is, for the node of the latest arrival. */
void wg_table_visits_leave (WgTableVisits *visits, WgTableView *view);
