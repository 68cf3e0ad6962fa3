/* How a table is laid out on screen, and what its cells say. This is for WgTableView. */
#pragma once

#include "base/table/wg-range.h"
#include "base/table/wg-rows.h"

#include <adwaita.h>

#define WG_CELL_PADDING 8
#define WG_LONGEST_CELL 200 /* in characters */
#define WG_RANGE_LINES 3    /* below the heading of a record's column */

typedef enum
{
  WG_CELL_PLAIN,
  WG_CELL_LINK,
  WG_CELL_BROKEN_LINK,
  WG_CELL_REMOVED,
  WG_CELL_ADDED,
} WgCellStyle;

/* Unless `tooltip` is NULL, the function may set it to new text. */
typedef WgCellStyle (*WgCellStyleFunc) (gpointer data,
                                        WgCursor *cursor,
                                        guint column,
                                        char **tooltip);

/* A position counts the rows on show, in their order. The view owns every member. */
typedef struct
{
  GtkWidget *widget;
  WgTable *table; /* may be NULL */
  WgCursor cursor;
  WgRows *rows;   /* NULL shows them all */
  GArray *ranges; /* WgRange; NULL until measured */
  WgCellStyleFunc get_style;
  gpointer style_data;
  gboolean numbered;
  int room;          /* the width that the columns must fit into, or 0 */
  int sorted_column; /* or -1 */
  gboolean descends;

  gint64 position; /* selected, or -1 */
  int column;      /* or -1 for the whole row */

  /* These are set by wg_table_paint_measure (). */
  GArray *edges; /* int: the left of each column, and the right of the last */
  int line_height;
  int header_height;
  int digit_width;
} WgTablePaint;

void wg_table_paint_measure (WgTablePaint *paint);
gint64 wg_table_paint_count (const WgTablePaint *paint);
gint64 wg_table_paint_get_row (const WgTablePaint *paint, gint64 position);
int wg_table_paint_get_edge (const WgTablePaint *paint, guint column);
/* Returns whether the column's text starts at its left, as all but plain numbers do. */
gboolean wg_table_paint_is_text (const WgTablePaint *paint, guint column);
/* Puts the cursor on a row. Returns FALSE if that cannot be read. */
gboolean wg_table_paint_seek (WgTablePaint *paint, gint64 position);
/* Returns a cell as new text, safe to show and cut at `longest` characters, or NULL if it cannot be
 * read. */
char *wg_table_paint_format (WgTablePaint *paint, gint64 position, guint column, glong longest);
/* `tooltip` may be NULL. */
WgCellStyle wg_table_paint_get_style (WgTablePaint *paint,
                                      gint64 position,
                                      guint column,
                                      char **tooltip);
/* Returns whether `x`, from the table's left, is on the cell's text and not beside it. */
gboolean wg_table_paint_hits_text (WgTablePaint *paint, gint64 position, guint column, double x);
/* Returns the new tooltip of a cell, or at position -1 of a heading. It may be NULL. */
char *wg_table_paint_dup_tooltip (WgTablePaint *paint, gint64 position, guint column);

/* In these two, `left` and `top` are how far it is scrolled, and position -1 is the headings. */

/* Returns the middle of the start of a cell's text, in the widget's coordinates. */
graphene_point_t wg_table_paint_locate (
    const WgTablePaint *paint, gint64 position, int column, int left, gint64 top);
/* The column is -1 beside the cells. Returns FALSE below the last row. */
gboolean wg_table_paint_find_cell (const WgTablePaint *paint,
                                   double x,
                                   double y,
                                   int left,
                                   gint64 top,
                                   gint64 *position,
                                   int *column);
