#include "base/table/wg-table.h"

#include "base/wg-error.h"
#include "base/wg-text.h"

#include <glib/gi18n.h>
#include <inttypes.h>

#define BLOCK_BYTES 65536

static void
keep_source (WgTable *table, const WgLocation *location)
{
  if (location->source != NULL && !g_hash_table_contains (table->sources, location->source))
    g_hash_table_add (table->sources, wg_source_ref (location->source));
}

static WgTable *
table_new (const WgRecordLayout *layout)
{
  WgTable *table = g_atomic_rc_box_new0 (WgTable);

  table->columns = g_array_ref (layout->columns);
  table->sources = g_hash_table_new_full (NULL, NULL, (GDestroyNotify) wg_source_unref, NULL);
  return table;
}

WgTable *
wg_table_new_records (const WgLocation *data, WgRecordLayout *layout, guint64 skip)
{
  WgTable *table = table_new (layout);

  skip = MIN (skip, data->size);
  table->layout = wg_record_layout_ref (layout);
  table->data = (WgLocation){ data->source, data->offset + skip, data->size - skip };
  table->n_rows = table->data.size / layout->stride;
  table->remainder = table->data.size % layout->stride;
  keep_source (table, data);
  return table;
}

WgTable *
wg_table_new_list (const char *columns)
{
  g_autoptr (WgRecordLayout) layout = wg_record_layout_parse (columns, FALSE, NULL);
  WgTable *table = table_new (layout);

  table->rows = g_array_new (FALSE, FALSE, sizeof (WgLocation));
  table->cells = g_array_new (FALSE, FALSE, sizeof (WgDatum));
  table->texts = g_string_chunk_new (4096);
  return table;
}

WgTable *
wg_table_ref (WgTable *table)
{
  return g_atomic_rc_box_acquire (table);
}

static void
table_clear (gpointer data)
{
  WgTable *table = data;

  if (table->free_owner != NULL)
    table->free_owner (table->owner);
  g_clear_pointer (&table->layout, wg_record_layout_unref);
  g_clear_pointer (&table->rows, g_array_unref);
  g_clear_pointer (&table->cells, g_array_unref);
  g_clear_pointer (&table->texts, g_string_chunk_free);
  g_hash_table_unref (table->sources);
  g_array_unref (table->columns);
}

void
wg_table_unref (WgTable *table)
{
  g_atomic_rc_box_release_full (table, table_clear);
}

void
wg_table_add_row (WgTable *table, const WgLocation *location)
{
  WgLocation row = location != NULL ? *location : (WgLocation){ NULL };

  keep_source (table, &row);
  g_array_append_val (table->rows, row);
  table->n_rows++;
}

static void
add_cell (WgTable *table, WgDatum datum, const WgLocation *location)
{
  if (location != NULL)
    datum.location = *location;
  keep_source (table, &datum.location);
  g_array_append_val (table->cells, datum);
}

void
wg_table_add_text (WgTable *table, const char *text, const WgLocation *location)
{
  add_cell (table,
            text != NULL
                ? (WgDatum){ WG_VALUE_TEXT, .text = g_string_chunk_insert (table->texts, text) }
                : (WgDatum){ WG_VALUE_NONE },
            location);
}

void
wg_table_add_number (WgTable *table, gint64 number, const WgLocation *location)
{
  add_cell (table, (WgDatum){ number >= 0 ? WG_VALUE_INT : WG_VALUE_NONE, .integer = number },
            location);
}

const WgColumn *
wg_table_get_column (const WgTable *table, guint column)
{
  return &g_array_index (table->columns, WgColumn, column);
}

const char *
wg_table_get_heading (const WgTable *table, guint column)
{
  /* The columns of lists that are our own words. */
  static const char *const words[] = {
    NC_ ("column", "bytes"),      NC_ ("column", "change"),
    NC_ ("column", "detail"),     NC_ ("column", "features"),
    NC_ ("column", "flags"),      NC_ ("column", "from"),
    NC_ ("column", "height"),     NC_ ("column", "index"),
    NC_ ("column", "lump"),       NC_ ("column", "macro"),
    NC_ ("column", "map"),        NC_ ("column", "method"),
    NC_ ("column", "name"),       NC_ ("column", "name_or_origin"),
    NC_ ("column", "notes"),      NC_ ("column", "offset"),
    NC_ ("column", "other_keys"), NC_ ("column", "packed_size"),
    NC_ ("column", "part"),       NC_ ("column", "pixels"),
    NC_ ("column", "records"),    NC_ ("column", "size"),
    NC_ ("column", "summary"),    NC_ ("column", "surface"),
    NC_ ("column", "text"),       NC_ ("column", "texture"),
    NC_ ("column", "width"),      NC_ ("column", "kind"),
    NC_ ("column", "type"),       NC_ ("column", "value"),

    NC_ ("column", "glyph"),      NC_ ("column", "code"),
    NC_ ("column", "page"),       NULL,
  };
  const char *name = wg_table_get_column (table, column)->name;

  return table->layout == NULL && g_strv_contains (words, name)
             ? g_dpgettext2 (NULL, "column", name)
             : name;
}

int
wg_table_find_column (const WgTable *table, const char *name)
{
  for (guint i = 0; i < table->columns->len; i++)
    if (g_str_equal (wg_table_get_column (table, i)->name, name))
      return i;
  return -1;
}

WgLocation
wg_table_locate_row (const WgTable *table, gint64 row)
{
  if (row < 0 || row >= table->n_rows)
    return (WgLocation){ NULL };
  if (table->layout == NULL)
    return g_array_index (table->rows, WgLocation, row);
  return (WgLocation){ table->data.source, table->data.offset + row * table->layout->stride,
                       table->layout->stride };
}

gint64
wg_table_find_row (const WgTable *table, const WgLocation *byte)
{
  if (byte->source == NULL)
    return WG_NO_ROW;
  if (table->layout != NULL)
    {
      gint64 row = (byte->offset - table->data.offset) / table->layout->stride;

      return wg_location_contains (&table->data, byte->source, byte->offset) && row < table->n_rows
                 ? row
                 : WG_NO_ROW;
    }
  for (guint i = 0; i < table->rows->len; i++)
    if (wg_location_contains (&g_array_index (table->rows, WgLocation, i), byte->source,
                              byte->offset))
      return i;
  for (guint i = 0; i < table->cells->len; i++)
    if (wg_location_contains (&g_array_index (table->cells, WgDatum, i).location, byte->source,
                              byte->offset))
      return i / table->columns->len;
  return WG_NO_ROW;
}

static gboolean
row_has_words (WgCursor *cursor, GStrv words)
{
  g_autoptr (GString) line = g_string_new (NULL);

  for (guint i = 0; i < cursor->table->columns->len; i++)
    {
      WgDatum datum = wg_cursor_get (cursor, i);

      if (datum.kind == WG_VALUE_TEXT)
        g_string_append_c (g_string_append (line, datum.text), ' ');
    }

  g_autofree char *folded = g_str_is_ascii (line->str) ? g_ascii_strdown (line->str, -1)
                                                       : g_utf8_casefold (line->str, -1);
  while (*words != NULL && strstr (folded, *words) != NULL)
    words++;
  return *words == NULL;
}

GArray *
wg_table_search (const WgTable *table, const char *query, GCancellable *cancellable)
{
  g_autofree char *folded = g_utf8_casefold (query, -1);
  g_auto (GStrv) words = g_strsplit (folded, " ", -1);
  g_auto (WgCursor) cursor = { table };
  GArray *rows = g_array_new (FALSE, FALSE, sizeof (gint64));

  for (gint64 row = 0; row < table->n_rows && !g_cancellable_is_cancelled (cancellable); row++)
    if (wg_cursor_seek (&cursor, row, NULL) && row_has_words (&cursor, words))
      g_array_append_val (rows, row);
  return rows;
}

gboolean
wg_cursor_seek (WgCursor *cursor, gint64 row, GError **error)
{
  const WgTable *table = cursor->table;

  if (row < 0 || row >= table->n_rows)
    return wg_fail (error, WG_ERROR_USAGE,
                    _ ("There is no record %" PRId64 ": there are %" PRId64 ", counted from 0."),
                    row, table->n_rows);
  cursor->row = row;
  if (table->layout == NULL)
    return TRUE;

  gint64 stride = table->layout->stride;
  if (row < cursor->block_row || row >= cursor->block_row + cursor->block_rows)
    {
      gint64 capacity = MAX (1, BLOCK_BYTES / stride), first = row - row % capacity;
      gint64 count = MIN (capacity, table->n_rows - first);

      if (cursor->block == NULL)
        cursor->block = g_malloc (capacity * stride);
      cursor->block_rows = 0;
      if (!wg_source_read (table->data.source, table->data.offset + first * stride, count * stride,
                           cursor->block, error))
        return FALSE;
      cursor->block_row = first;
      cursor->block_rows = count;
    }
  cursor->record = cursor->block + (row - cursor->block_row) * stride;
  return TRUE;
}

static void
decode_number (WgDatum *datum, const guint8 *bytes, guint size, gboolean big_endian)
{
  union
  {
    guint64 bits;
    float single;
    double real;
  } word = { 0 };
  guint64 sign = (guint64) 1 << ((8 * size - 1) & 63);

  for (guint i = 0; i < size; i++)
    word.bits = word.bits << 8 | bytes[big_endian ? i : size - 1 - i];
  if (datum->kind == WG_VALUE_FLOAT)
    datum->real = size == 2 ? wg_float_from_half (word.bits) : size == 4 ? word.single : word.real;
  else
    datum->natural = datum->kind == WG_VALUE_INT ? (word.bits ^ sign) - sign : word.bits;
}

WgDatum
wg_cursor_get (WgCursor *cursor, guint index)
{
  const WgTable *table = cursor->table;

  if (table->layout == NULL)
    return g_array_index (table->cells, WgDatum, cursor->row * table->columns->len + index);

  const WgColumn *column = wg_table_get_column (table, index);
  const guint8 *bytes = cursor->record + column->offset;
  WgDatum datum = { column->kind,
                    .location = { table->data.source,
                                  table->data.offset + cursor->row * table->layout->stride +
                                      column->offset,
                                  column->size } };
  if (column->kind != WG_VALUE_TEXT)
    {
      decode_number (&datum, bytes, column->size, table->layout->big_endian);
      return datum;
    }
  g_free (cursor->text);
  datum.text = cursor->text =
      column->code == 'r'
          ? wg_text_to_hex (bytes, column->size, "")
          : wg_text_from_bytes (bytes, strnlen ((const char *) bytes, column->size));
  return datum;
}

void
wg_cursor_clear (WgCursor *cursor)
{
  g_free (cursor->block);
  g_free (cursor->text);
  *cursor = (WgCursor){ NULL };
}

char *
wg_datum_format (const WgDatum *datum)
{
  char buffer[G_ASCII_DTOSTR_BUF_SIZE];

  if (datum->kind == WG_VALUE_INT)
    return g_strdup_printf ("%" PRId64, datum->integer);
  if (datum->kind == WG_VALUE_UINT)
    return g_strdup_printf ("%" PRIu64, datum->natural);
  if (datum->kind != WG_VALUE_FLOAT)
    return g_strdup (datum->kind == WG_VALUE_TEXT ? datum->text : "");
  return datum->location.size == sizeof (double)
             ? g_strdup (g_ascii_dtostr (buffer, sizeof buffer, datum->real))
             : wg_text_from_float (datum->real);
}

double
wg_datum_get_number (const WgDatum *datum)
{
  if (datum->kind == WG_VALUE_FLOAT)
    return datum->real;
  if (datum->kind == WG_VALUE_INT)
    return datum->integer;
  return datum->kind == WG_VALUE_UINT ? datum->natural : 0;
}
