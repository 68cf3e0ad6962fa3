#include "base/table/wg-record-layout.h"

#include "base/wg-error.h"
#include "base/wg-limits.h"

#include <glib/gi18n.h>
#include <inttypes.h>
#include <math.h>

#define SEPARATORS " \t\r\n,\"'"
#define MAX_OFFERED_STRIDE 512
#define MAX_WORDS 128

typedef struct
{
  const char *codes;
  const char *type;
  WgValueKind kind;
  guint size; /* 0: the count is the size of one column */
} Code;

static const Code codes[] = {
  { "b", "i8", WG_VALUE_INT, 1 },       { "B?", "u8", WG_VALUE_UINT, 1 },
  { "h", "i16", WG_VALUE_INT, 2 },      { "H", "u16", WG_VALUE_UINT, 2 },
  { "il", "i32", WG_VALUE_INT, 4 },     { "IL", "u32", WG_VALUE_UINT, 4 },
  { "q", "i64", WG_VALUE_INT, 8 },      { "Q", "u64", WG_VALUE_UINT, 8 },
  { "e", "f16", WG_VALUE_FLOAT, 2 },    { "f", "f32", WG_VALUE_FLOAT, 4 },
  { "d", "f64", WG_VALUE_FLOAT, 8 },    { "c", "text", WG_VALUE_TEXT, 1 },
  { "s", "text", WG_VALUE_TEXT, 0 },    { "r", "bytes", WG_VALUE_TEXT, 0 },
  { "x", "padding", WG_VALUE_NONE, 0 },
};

static void
column_clear (gpointer data)
{
  g_free (((WgColumn *) data)->name);
}

static GArray *
wg_columns_new (void)
{
  GArray *columns = g_array_new (FALSE, FALSE, sizeof (WgColumn));

  g_array_set_clear_func (columns, column_clear);
  return columns;
}

static const Code *
find_code (char letter)
{
  for (gsize i = 0; letter != '\0' && i < G_N_ELEMENTS (codes); i++)
    if (strchr (codes[i].codes, letter) != NULL)
      return &codes[i];
  return NULL;
}

static guint64
take_number (const char **at, guint64 fallback)
{
  return g_ascii_isdigit (**at) ? g_ascii_strtoull (*at, (char **) at, 10) : fallback;
}

/* A comma before a digit starts the next item, not another name. */
static GStrv
take_names (const char **at)
{
  g_autoptr (GStrvBuilder) names = g_strv_builder_new ();

  for (char mark = ':'; **at == mark && !g_ascii_isdigit ((*at)[1]); mark = ',')
    {
      gsize length = strcspn (++*at, SEPARATORS ">:");
      g_autofree char *name = g_strndup (*at, length);

      if (length == 0)
        break;
      g_strv_builder_add (names, name);
      *at += length;
    }
  return g_strv_builder_end (names);
}

static char *
name_column (const WgColumn *column, GStrv names, guint index, guint count)
{
  if (names[0] == NULL)
    return g_strdup_printf ("%c@%u", column->code, column->offset);
  if (g_strv_length (names) == count)
    return g_strdup (names[index]);
  if (count == 3 && column->size > 1 && column->link == WG_NO_LUMP)
    return g_strdup_printf ("%s.%c", names[0], "xyz"[index]);
  return g_strdup_printf ("%s[%u]", names[0], index);
}

static gboolean
take_link (const char **at, WgColumn *column, GError **error)
{
  column->link = WG_NO_LUMP;
  if (**at != '>')
    return TRUE;

  column->link_ignores_sign = *++*at == '~';
  *at += column->link_ignores_sign;
  guint64 lump = take_number (at, G_MAXUINT64);
  if (lump > G_MAXINT8 || (column->kind != WG_VALUE_INT && column->kind != WG_VALUE_UINT))
    return wg_fail (error, WG_ERROR_USAGE,
                    _ ("A link is an integer followed by a lump’s number, as in I:plane>1."));
  column->link = lump;
  return TRUE;
}

static gboolean
parse_item (WgRecordLayout *layout, const char **at, GError **error)
{
  guint64 count = take_number (at, 1);
  const Code *code = find_code (**at);

  if (code == NULL && **at == '\0')
    return wg_fail (error, WG_ERROR_USAGE,
                    _ ("The layout ends in a number. Add a type after it, as in 5f4B."));
  if (code == NULL)
    return wg_fail (error, WG_ERROR_USAGE,
                    _ ("“%.*s” is not a type. Use b B h H i I q Q for integers, e f d for floats, "
                       "s for text and x to skip, as in 3f:origin 4B."),
                    (int) (g_utf8_next_char (*at) - *at), *at);
  if (count == 0 || count > WG_MAX_RECORD_BYTES ||
      layout->stride + count * MAX (code->size, 1) > WG_MAX_RECORD_BYTES)
    return wg_fail (error, WG_ERROR_USAGE,
                    _ ("Counts start at 1, and a record can have at most %ld bytes."),
                    WG_MAX_RECORD_BYTES);

  WgColumn column = { NULL, code->type, *(*at)++, code->kind, .size = code->size ?: count };
  guint n_columns = code->kind == WG_VALUE_NONE ? 0 : code->size == 0 ? 1 : count;
  g_auto (GStrv) names = take_names (at);
  guint n_names = g_strv_length (names);
  if (n_names > n_columns || (n_names > 1 && n_names < n_columns))
    return wg_fail (error, WG_ERROR_USAGE,
                    _ ("The names from “%s” on do not fit their columns. Give one name, or one for "
                       "each, after the type: 2f:u,v."),
                    names[0]);
  if (layout->columns->len + n_columns > WG_MAX_COLUMNS)
    return wg_fail (error, WG_ERROR_USAGE,
                    _ ("A layout can have at most %d columns. Skip some bytes with x."),
                    WG_MAX_COLUMNS);
  if (!take_link (at, &column, error))
    return FALSE;

  for (guint i = 0; i < n_columns; i++)
    {
      column.offset = layout->stride + i * column.size;
      column.name = name_column (&column, names, i, n_columns);
      g_array_append_val (layout->columns, column);
    }
  layout->stride += MAX (n_columns, 1) * column.size;
  return TRUE;
}

/* The widest unsigned words that fill a record of unknown fields. */
static char *
spell_size (guint64 size)
{
  guint word = size % 4 == 0 ? 4 : size % 2 == 0 ? 2 : 1;

  if (size / word > MAX_WORDS)
    return g_strdup_printf ("%" PRIu64 "r", size);
  return g_strdup_printf ("%u%c", (guint) size / word, " BH I"[word]);
}

WgRecordLayout *
wg_record_layout_parse (const char *text, gboolean big_endian, GError **error)
{
  g_autoptr (WgRecordLayout) layout = g_atomic_rc_box_new0 (WgRecordLayout);
  g_autofree char *words = NULL;

  layout->text = g_strstrip (g_utf8_make_valid (text, -1));
  layout->columns = wg_columns_new ();
  layout->big_endian = big_endian;

  const char *at = layout->text + strspn (layout->text, SEPARATORS);
  if (*at != '\0' && strchr ("<>!=", *at) != NULL)
    layout->big_endian = strchr (">!", *at++) != NULL;
  layout->size_only = *at != '\0' && at[strspn (at, G_CSET_DIGITS)] == '\0';
  if (layout->size_only)
    at = words = spell_size (take_number (&at, 0));
  while (*(at += strspn (at, SEPARATORS)) != '\0')
    if (!parse_item (layout, &at, error))
      return NULL;
  if (layout->columns->len > 0)
    return g_steal_pointer (&layout);
  wg_fail (error, WG_ERROR_USAGE,
           _ ("The layout has no columns. Write one such as 5f4B, or a record’s size in bytes."));
  return NULL;
}

WgRecordLayout *
wg_record_layout_ref (WgRecordLayout *layout)
{
  return g_atomic_rc_box_acquire (layout);
}

static void
layout_clear (gpointer data)
{
  WgRecordLayout *layout = data;

  g_array_unref (layout->columns);
  g_free (layout->text);
}

void
wg_record_layout_unref (WgRecordLayout *layout)
{
  g_atomic_rc_box_release_full (layout, layout_clear);
}

GArray *
wg_record_layout_list_strides (guint64 length)
{
  GArray *strides = g_array_new (FALSE, FALSE, sizeof (guint));

  for (guint stride = 1; stride <= MIN (length, MAX_OFFERED_STRIDE); stride++)
    if (length % stride == 0)
      g_array_append_val (strides, stride);
  return strides;
}

char *
wg_record_layout_format_strides (guint64 length, guint stride)
{
  enum
  {
    EACH_SIDE = 8
  };
  g_autoptr (GArray) strides = wg_record_layout_list_strides (length);
  GString *text = g_string_new (NULL);
  guint above = 0;

  while (above < strides->len && g_array_index (strides, guint, above) < stride)
    above++;
  for (guint i = above - MIN (above, EACH_SIDE); i < MIN (strides->len, above + EACH_SIDE); i++)
    g_string_append_printf (text, "%s%u", text->len > 0 ? ", " : "",
                            g_array_index (strides, guint, i));
  return g_string_free (text, FALSE);
}

float
wg_float_from_half (guint16 half)
{
  int exponent = half >> 10 & 31, fraction = half & 1023;
  float size = exponent == 31  ? (fraction != 0 ? NAN : INFINITY)
               : exponent == 0 ? ldexpf (fraction, -24)
                               : ldexpf (fraction + 1024, exponent - 25);

  return half >> 15 ? -size : size;
}
