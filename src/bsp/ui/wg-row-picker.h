/* Keeping a table's selected cell and the window's selection in step: what is picked shows its
 * field, a link leads on, and going back finds the row that was left. */
#pragma once

#include "bsp/ui/wg-table-fields.h"
#include "bsp/ui/wg-table-visits.h"
#include "bsp/wg-map-content.h"

/* It is a member of its page, and lasts as long as its view. */
typedef struct
{
  WgTableFields fields; /* the page keeps their table up to date */

  /*< private >*/
  WgTableView *view;
  const WgMapContent *map;
  WgTableVisits *visits;
  gboolean shows_records;
  gboolean is_picking;
  gboolean must_reveal; /* the selected row was asked for, so the filter must not hide it */
  guint arriving;
} WgRowPicker;

/* It borrows `view`, and answers its signals. */
void wg_row_picker_init (WgRowPicker *picker, WgTableView *view);
void wg_row_picker_clear (WgRowPicker *picker);

/* It borrows `selection` and its inspection until it leaves. Call it before the table is shown. */
void wg_row_picker_arrive (WgRowPicker *picker, WgSelection *selection, gboolean shows_records);
void wg_row_picker_leave (WgRowPicker *picker);
/* Selects the cell that the selected bytes are in. */
void wg_row_picker_follow_selection (WgRowPicker *picker);
/* Picks a cell, and drops a filter that hides it. Column -1 is the whole row. */
void wg_row_picker_go_to (WgRowPicker *picker, gint64 row, int column);
