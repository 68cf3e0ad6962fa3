/* How a table is laid out and drawn: the part of WgTableView that takes no input. */
#pragma once

#include "base/table/wg-range.h"

#include <adwaita.h>

typedef enum
{
  WG_LINK_NONE,
  WG_LINK_SOUND,
  WG_LINK_BROKEN,
} WgLinkState;

typedef WgLinkState (*WgLinkFunc) (gpointer data, WgCursor *cursor, guint column);

/* A position counts the rows on show, which a search makes fewer than the table's. */
typedef struct
{
  GtkWidget *widget;
  WgTable *table; /* may be NULL */
  WgCursor cursor;
  GArray *rows;   /* gint64; NULL shows them all */
  GArray *ranges; /* WgRange; NULL until measured */
  WgLinkFunc find_link;
  gpointer link_data;
  gboolean numbered;
  int room; /* the width that the columns must fit into, or 0 */

  gint64 position; /* selected, or -1 */
  int column;      /* or -1 for the whole row */

  /* Set by wg_table_paint_measure (): */
  GArray *edges; /* int: the left of each column, and the right of the last */
  int line_height;
  int header_height;
} WgTablePaint;

void wg_table_paint_measure (WgTablePaint *paint);
gint64 wg_table_paint_count (const WgTablePaint *paint);
gint64 wg_table_paint_get_row (const WgTablePaint *paint, gint64 position);
int wg_table_paint_get_edge (const WgTablePaint *paint, guint column);
/* The text of a cell, safe to show and cut at `longest` characters. NULL if it cannot be read. */
char *wg_table_paint_format (WgTablePaint *paint, gint64 position, guint column, glong longest);
WgLinkState wg_table_paint_get_link (WgTablePaint *paint, gint64 position, guint column);
/* Whether `x`, from the table's left, is on the cell's text and not beside it. */
gboolean wg_table_paint_hits_text (WgTablePaint *paint, gint64 position, guint column, double x);
/* `left` and `top` are how far it is scrolled. */
void wg_table_paint_draw (WgTablePaint *paint, GtkSnapshot *snapshot, int left, gint64 top);
