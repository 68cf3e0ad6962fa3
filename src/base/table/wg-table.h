/* Rows and columns whose cells know their bytes. A table of records holds no data: a cursor reads
 * it a block at a time, so its size does not matter. A list is filled in by its maker, for things
 * that must be parsed to be counted. A table is counted, and holds a reference on each source that
 * it mentions. Once it is shared it never changes, so any thread may read it. */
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

  /* These are for records. */
  WgRecordLayout *layout;
  WgLocation data; /* from the first record on */
  guint64 remainder;

  /* These are for a list whose rows have keys beyond their cells, and may be NULL. `lookup` lends
   * the value that a row gives a key for the `nth` time, or returns NULL. */
  void (*describe) (gpointer owner, gint64 row, WgField *group);
  const char *(*lookup) (gpointer owner, gint64 row, const char *key, guint nth);
  gpointer owner;
  GDestroyNotify free_owner;

  /*< private >*/
  GArray *rows;
  GArray *cells;
  GStringChunk *texts;
  GHashTable *sources;
  GHashTable **names;
  GBytes *loaded;
};

/* A cursor lives on the stack and borrows its table: g_auto (WgCursor) cursor = { table }. */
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

/* These are for a table's maker. */

/* A row is followed by one cell for each column. Any `location` may be NULL. */
void wg_table_add_row (WgTable *table, const WgLocation *location);
/* Copies `text`. NULL text, and a negative number, leave the cell empty. */
void wg_table_add_text (WgTable *table, const char *text, const WgLocation *location);
void wg_table_add_number (WgTable *table, gint64 number, const WgLocation *location);
/* Says what the indices in a column stand for. It takes a reference on `names`, which maps each
 * index, as by GINT_TO_POINTER (), to its name. */
void wg_table_set_names (WgTable *table, guint column, GHashTable *names);
/* Reads all the records into memory, for a caller that jumps about among them. */
gboolean wg_table_load (WgTable *table, GError **error);

const WgColumn *wg_table_get_column (const WgTable *table, guint column);
/* Returns a column's name for people: first_index becomes "First Index". */
char *wg_table_dup_heading (const WgTable *table, guint column);
/* Returns -1 if there is none of exactly that name. */
int wg_table_find_column (const WgTable *table, const char *name);
/* Returns the column whose name or heading `text` starts with, in any letter case, or -1. `end`
 * becomes what follows it. */
int wg_table_match_column (const WgTable *table, const char *text, const char **end);
/* Sets `error` to say that `name` is no column, and which there are. Returns FALSE. */
gboolean wg_table_refuse_column (const WgTable *table, const char *name, GError **error);
gboolean wg_table_has_names (const WgTable *table, guint column);
/* Returns what an index in that column stands for, or NULL. It is borrowed from the table. */
const char *wg_table_get_name (const WgTable *table, guint column, const WgDatum *index);
WgLocation wg_table_locate_row (const WgTable *table, gint64 row);
gint64 wg_table_find_row (const WgTable *table, const WgLocation *byte);

gboolean wg_cursor_seek (WgCursor *cursor, gint64 row, GError **error);
WgDatum wg_cursor_get (WgCursor *cursor, guint index);
/* Returns a cell as new text, followed by what it names if it is such an index. */
char *wg_cursor_format (WgCursor *cursor, guint index);
/* Returns "column=value" for each cell, or for the first `longest` characters of them. */
char *wg_cursor_format_row (WgCursor *cursor, const char *separator, glong longest);
void wg_cursor_clear (WgCursor *cursor);

/* Returns it as it would be typed, whatever the locale. Text is not made safe to show. */
char *wg_datum_format (const WgDatum *datum);
double wg_datum_get_number (const WgDatum *datum);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WgTable, wg_table_unref)
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (WgCursor, wg_cursor_clear)
