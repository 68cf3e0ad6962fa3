#include "base/table/wg-table.h"

#include "base/wg-error.h"
#include "base/wg-text.h"

#include <glib/gi18n.h>
#include <inttypes.h>

#define BLOCK_BYTES 65536
#define MOST_LISTED_COLUMNS 24
#define NAME_SEPARATORS "_.[] "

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
  g_return_val_if_fail (data != NULL && layout != NULL, NULL);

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
  g_clear_pointer (&table->loaded, g_bytes_unref);
  for (guint i = 0; table->names != NULL && i < table->columns->len; i++)
    g_clear_pointer (&table->names[i], g_hash_table_unref);
  g_free (table->names);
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

void
wg_table_set_names (WgTable *table, guint column, GHashTable *names)
{
  g_return_if_fail (table != NULL && column < table->columns->len && names != NULL);
  g_return_if_fail (!wg_table_has_names (table, column));

  if (table->names == NULL)
    table->names = g_new0 (GHashTable *, table->columns->len);
  table->names[column] = g_hash_table_ref (names);
}

gboolean
wg_table_load (WgTable *table, GError **error)
{
  g_return_val_if_fail (table != NULL && table->layout != NULL && table->loaded == NULL, FALSE);

  table->loaded = wg_location_read (&table->data, error);
  return table->loaded != NULL;
}

gboolean
wg_table_has_names (const WgTable *table, guint column)
{
  return table->names != NULL && table->names[column] != NULL;
}

const char *
wg_table_get_name (const WgTable *table, guint column, const WgDatum *index)
{
  if (!wg_table_has_names (table, column) || index->natural > G_MAXINT)
    return NULL;
  return g_hash_table_lookup (table->names[column], GINT_TO_POINTER (index->natural));
}

const WgColumn *
wg_table_get_column (const WgTable *table, guint column)
{
  return &g_array_index (table->columns, WgColumn, column);
}

/* A column without a name is called after its type, where letter case matters, and stays so. */
static char *
make_heading (const char *name)
{
  GString *heading = g_string_new (NULL);

  for (const char *at = name; *at != '\0'; at++)
    if (strchr (NAME_SEPARATORS, *at) != NULL)
      g_string_append (heading, heading->len > 0 && at[1] != '\0' ? " " : "");
    else
      g_string_append_c (heading,
                         at[1] != '@' && (at == name || strchr (NAME_SEPARATORS, at[-1]) != NULL)
                             ? g_ascii_toupper (*at)
                             : *at);
  return g_string_free (heading, FALSE);
}

char *
wg_table_dup_heading (const WgTable *table, guint column)
{
  /* These are the columns of our own lists. Those of records are a format's, or the user's. */
  G_GNUC_UNUSED static const char *const translated[] = {
    NC_ ("column", "Added"),       NC_ ("column", "Bytes"),   NC_ ("column", "Change"),
    NC_ ("column", "Changed"),     NC_ ("column", "Code"),    NC_ ("column", "Column"),
    NC_ ("column", "Detail"),      NC_ ("column", "Entity"),  NC_ ("column", "Features"),
    NC_ ("column", "Field"),       NC_ ("column", "Flags"),   NC_ ("column", "From"),
    NC_ ("column", "Glyph"),       NC_ ("column", "Height"),  NC_ ("column", "Holds"),
    NC_ ("column", "Index"),       NC_ ("column", "Kind"),    NC_ ("column", "Length"),
    NC_ ("column", "Lump"),        NC_ ("column", "Macro"),   NC_ ("column", "Map"),
    NC_ ("column", "Method"),      NC_ ("column", "Name"),    NC_ ("column", "New"),
    NC_ ("column", "New Row"),     NC_ ("column", "Notes"),   NC_ ("column", "Offset"),
    NC_ ("column", "Old"),         NC_ ("column", "Old Row"), NC_ ("column", "Other Keys"),
    NC_ ("column", "Packed Size"), NC_ ("column", "Page"),    NC_ ("column", "Part"),
    NC_ ("column", "Pixels"),      NC_ ("column", "Records"), NC_ ("column", "Removed"),
    NC_ ("column", "Size"),        NC_ ("column", "Summary"), NC_ ("column", "Surface"),
    NC_ ("column", "Text"),        NC_ ("column", "Texture"), NC_ ("column", "Type"),
    NC_ ("column", "Value"),       NC_ ("column", "Version"), NC_ ("column", "Width"),
  };

  g_return_val_if_fail (table != NULL && column < table->columns->len, NULL);

  g_autofree char *heading = make_heading (wg_table_get_column (table, column)->name);
  return g_strdup (table->layout == NULL ? g_dpgettext2 (NULL, "column", heading) : heading);
}

/* Returns what follows `name` at the start of `text`, or NULL. Where the name has a separator, the
 * text may have any or none. */
static const char *
skip_name (const char *text, const char *name)
{
  for (; *name != '\0'; name++)
    if (strchr (NAME_SEPARATORS, *name) != NULL)
      text += *text != '\0' && strchr (name[1] != '\0' ? NAME_SEPARATORS : "_]", *text) != NULL;
    else if (g_ascii_tolower (*text++) != g_ascii_tolower (*name))
      return NULL;
  return g_ascii_isalnum (*text) || *text == '_' || *text == '[' || *text == '@' ||
                 (guchar) *text > 127
             ? NULL
             : text;
}

int
wg_table_match_column (const WgTable *table, const char *text, const char **end)
{
  g_return_val_if_fail (table != NULL && text != NULL && end != NULL, -1);

  int best = -1;

  *end = text;
  for (guint i = 0; i < table->columns->len; i++)
    {
      const char *name = wg_table_get_column (table, i)->name;
      g_autofree char *heading = table->layout == NULL ? wg_table_dup_heading (table, i) : NULL;
      const char *after = skip_name (text, name)
                              ?: heading != NULL ? skip_name (text, heading)
                                                 : NULL;

      if (after == NULL || after == text || after < *end ||
          (after == *end && !g_str_has_prefix (text, name)))
        continue;
      best = i;
      *end = after;
    }
  return best;
}

int
wg_table_find_column (const WgTable *table, const char *name)
{
  for (guint i = 0; i < table->columns->len; i++)
    if (g_str_equal (wg_table_get_column (table, i)->name, name))
      return i;
  return -1;
}

gboolean
wg_table_refuse_column (const WgTable *table, const char *name, GError **error)
{
  g_return_val_if_fail (table != NULL && name != NULL, FALSE);

  g_autoptr (GString) names = g_string_new (NULL);
  for (guint i = 0; i < MIN (table->columns->len, MOST_LISTED_COLUMNS); i++)
    g_string_append_printf (names, "%s%s", i > 0 ? ", " : "", wg_table_get_column (table, i)->name);
  if (table->columns->len > MOST_LISTED_COLUMNS)
    g_string_append (names, " …");
  return wg_fail (error, WG_ERROR_USAGE, _ ("There is no column called “%s”. The columns are %s."),
                  name, names->str);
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
  if (table->loaded != NULL)
    {
      cursor->record = (const guint8 *) g_bytes_get_data (table->loaded, NULL) + row * stride;
      return TRUE;
    }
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

char *
wg_cursor_format (WgCursor *cursor, guint index)
{
  WgDatum datum = wg_cursor_get (cursor, index);
  g_autofree char *value = wg_datum_format (&datum);

  return g_strjoin (" ", value, wg_table_get_name (cursor->table, index, &datum), NULL);
}

char *
wg_cursor_format_row (WgCursor *cursor, const char *separator, glong longest)
{
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < cursor->table->columns->len; i++)
    {
      g_autofree char *value = wg_cursor_format (cursor, i);

      g_string_append_printf (text, "%s%s=%s", i > 0 ? separator : "",
                              wg_table_get_column (cursor->table, i)->name, value);
    }
  if (g_utf8_strlen (text->str, -1) > longest)
    g_string_append (
        g_string_truncate (text, g_utf8_offset_to_pointer (text->str, longest) - text->str), "…");
  return g_string_free (text, FALSE);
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
