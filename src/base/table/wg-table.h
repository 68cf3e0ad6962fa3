/* Rows and columns whose cells know their bytes. A table of records holds no data: a cursor reads
 * it a block at a time, so its size does not matter. A list is filled in by its maker, for things
 * that must be parsed to be counted. Once shared, a table never changes. */
#pragma once

#include "base/table/wg-record-layout.h"

#define WG_NO_ROW ((gint64) -1)

typedef struct
{
  WgValueKind kind;
  union
  {
    gint64 integer;
    guint64 natural;
    double real;
    const char *text; /* borrowed until the cursor is next used */
  };
  WgLocation location;
} WgDatum;

typedef struct _WgTable WgTable;
struct _WgTable
{
  GArray *columns; /* WgColumn */
  gint64 n_rows;

  /* For records: */
  WgRecordLayout *layout;
  WgLocation data; /* from the first record on */
  guint64 remainder;

  /* For a list whose rows have other fields than their cells: */
  void (*describe) (gpointer owner, gint64 row, WgField *group);
  gpointer owner;
  GDestroyNotify free_owner;

  /*< private >*/
  GArray *rows;
  GArray *cells;
  GStringChunk *texts;
  GHashTable *sources;
};

/* Lives on the stack: WgCursor cursor = { table }. */
typedef struct
{
  const WgTable *table;
  gint64 row;
  const guint8 *record; /* the row's bytes, in a table of records */

  /*< private >*/
  guint8 *block;
  gint64 block_row;
  gint64 block_rows;
  char *text;
} WgCursor;

WgTable *wg_table_new_records (const WgLocation *data, WgRecordLayout *layout, guint64 skip);
/* `columns` is in the notation of layouts, with s for text and q for a number. */
WgTable *wg_table_new_list (const char *columns);
WgTable *wg_table_ref (WgTable *table);
void wg_table_unref (WgTable *table);

/* A row is followed by one cell for each column. A NULL location is nowhere. */
void wg_table_add_row (WgTable *table, const WgLocation *location);
/* NULL text, and a negative number, leave the cell empty. */
void wg_table_add_text (WgTable *table, const char *text, const WgLocation *location);
void wg_table_add_number (WgTable *table, gint64 number, const WgLocation *location);

const WgColumn *wg_table_get_column (const WgTable *table, guint column);
/* A column's name for people. Those of records are a format's or the user's, and stay as they are.
 */
const char *wg_table_get_heading (const WgTable *table, guint column);
/* -1 if there is none of that name. */
int wg_table_find_column (const WgTable *table, const char *name);
WgLocation wg_table_locate_row (const WgTable *table, gint64 row);
gint64 wg_table_find_row (const WgTable *table, const WgLocation *byte);
/* The rows of a list, as gint64, that have each word of `query` in some cell. */
GArray *wg_table_search (const WgTable *table, const char *query, GCancellable *cancellable);

gboolean wg_cursor_seek (WgCursor *cursor, gint64 row, GError **error);
WgDatum wg_cursor_get (WgCursor *cursor, guint index);
void wg_cursor_clear (WgCursor *cursor);

/* As it would be typed, whatever the locale. Text is not made safe to show. */
char *wg_datum_format (const WgDatum *datum);
double wg_datum_get_number (const WgDatum *datum);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WgTable, wg_table_unref)
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (WgCursor, wg_cursor_clear)
