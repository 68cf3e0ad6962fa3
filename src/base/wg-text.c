#include "base/wg-text.h"

#include <math.h>

#define CONTROL_PICTURES 0x2400
#define DELETE_PICTURE 0x2421
#define REPLACEMENT 0xFFFD

static void
append_character (GString *text, gunichar character)
{
  g_string_append_unichar (text, character == 0 ? CONTROL_PICTURES : character);
}

char *
wg_text_from_code_page (const guint8 *bytes, gsize size)
{
  /* 0x80 to 0x9F. g_convert () would refuse the five that are unassigned. */
  static const gunichar2 specials[32] = {
    0x20AC, 0x0081, 0x201A, 0x0192, 0x201E, 0x2026, 0x2020, 0x2021, 0x02C6, 0x2030, 0x0160,
    0x2039, 0x0152, 0x008D, 0x017D, 0x008F, 0x0090, 0x2018, 0x2019, 0x201C, 0x201D, 0x2022,
    0x2013, 0x2014, 0x02DC, 0x2122, 0x0161, 0x203A, 0x0153, 0x009D, 0x017E, 0x0178,
  };
  GString *text = g_string_sized_new (size);

  for (gsize i = 0; i < size; i++)
    append_character (text, (bytes[i] & 0xE0) == 0x80 ? specials[bytes[i] & 31] : bytes[i]);
  return g_string_free (text, FALSE);
}

char *
wg_text_from_bytes (const guint8 *bytes, gsize size)
{
  if (size > 0 && g_utf8_validate_len ((const char *) bytes, size, NULL))
    return g_strndup ((const char *) bytes, size);
  return wg_text_from_code_page (bytes, size);
}

static gunichar
get_unit (const guint8 *bytes, gboolean big_endian)
{
  return big_endian ? bytes[0] << 8 | bytes[1] : bytes[1] << 8 | bytes[0];
}

char *
wg_text_from_utf16 (const guint8 *bytes, gsize size, gboolean big_endian)
{
  GString *text = g_string_sized_new (size / 2);

  for (gsize i = 0; i + 1 < size; i += 2)
    {
      gunichar unit = get_unit (bytes + i, big_endian);
      gunichar next = i + 3 < size ? get_unit (bytes + i + 2, big_endian) : 0;

      if ((unit & 0xFC00) == 0xD800 && (next & 0xFC00) == 0xDC00)
        {
          unit = 0x10000 + ((unit & 0x3FF) << 10 | (next & 0x3FF));
          i += 2;
        }
      append_character (text, g_unichar_validate (unit) ? unit : REPLACEMENT);
    }
  return g_string_free (text, FALSE);
}

WgEncoding
wg_text_find_encoding (const guint8 **bytes, gsize *size)
{
  g_return_val_if_fail (bytes != NULL && size != NULL, WG_ENCODING_CODE_PAGE);

  const guint8 *start = *bytes;

  if (*size >= 2 && (get_unit (start, TRUE) == 0xFEFF || get_unit (start, FALSE) == 0xFEFF))
    {
      *bytes += 2;
      *size -= 2;
      return start[0] == 0xFE ? WG_ENCODING_UTF16_BE : WG_ENCODING_UTF16_LE;
    }
  /* UTF-16 without a mark: our formats all start with ASCII, so one of two bytes is zero. */
  if (*size >= 2 && (start[0] == 0) != (start[1] == 0))
    return start[0] == 0 ? WG_ENCODING_UTF16_BE : WG_ENCODING_UTF16_LE;
  while (*size > 0 && (start[*size - 1] == 0 || start[*size - 1] == 0x1A))
    (*size)--;
  if (*size >= 3 && memcmp (start, "\xEF\xBB\xBF", 3) == 0)
    {
      *bytes += 3;
      *size -= 3;
    }
  return *size > 0 && g_utf8_validate_len ((const char *) *bytes, *size, NULL)
             ? WG_ENCODING_UTF8
             : WG_ENCODING_CODE_PAGE;
}

char *
wg_text_decode (const guint8 *bytes, gsize size, WgEncoding encoding)
{
  if (encoding == WG_ENCODING_CODE_PAGE)
    return wg_text_from_code_page (bytes, size);
  if (encoding == WG_ENCODING_UTF8)
    return wg_text_from_bytes (bytes, size);
  return wg_text_from_utf16 (bytes, size, encoding == WG_ENCODING_UTF16_BE);
}

char *
wg_text_from_file_contents (const guint8 *bytes, gsize size)
{
  WgEncoding encoding = wg_text_find_encoding (&bytes, &size);
  char *text = wg_text_decode (bytes, size, encoding);
  char *out = text;

  for (const char *in = text; *in != '\0'; in++)
    if (*in != '\r' || in[1] != '\n')
      *out++ = *in == '\r' ? '\n' : *in;
  *out = '\0';
  return text;
}

static void
append_visible (GString *text, gunichar character)
{
  gboolean reorders =
      (character >= 0x2028 && character <= 0x202E) || (character >= 0x2066 && character <= 0x2069);

  if (character < 0x20)
    g_string_append_unichar (text, CONTROL_PICTURES + character);
  else if (character == 0x7F)
    g_string_append_unichar (text, DELETE_PICTURE);
  else if ((character >= 0x80 && character < 0xA0) || reorders)
    g_string_append_printf (text, "‹%02X›", character);
  else
    g_string_append_unichar (text, character);
}

char *
wg_text_make_visible (const char *text)
{
  g_autofree char *valid = g_utf8_make_valid (text, -1);
  GString *visible = g_string_sized_new (strlen (valid));

  for (const char *at = valid; *at != '\0'; at = g_utf8_next_char (at))
    append_visible (visible, g_utf8_get_char (at));
  return g_string_free (visible, FALSE);
}

char *
wg_text_from_float (float value)
{
  static const char *const formats[] = { "%.6g", "%.7g", "%.8g", "%.9g" };
  char buffer[G_ASCII_DTOSTR_BUF_SIZE];

  for (gsize i = 0; i < G_N_ELEMENTS (formats); i++)
    {
      g_ascii_formatd (buffer, sizeof buffer, formats[i], value);
      if (!isfinite (value) || (float) g_ascii_strtod (buffer, NULL) == value)
        break;
    }
  return g_strdup (buffer);
}

char *
wg_text_to_hex (const guint8 *bytes, gsize size, const char *separator)
{
  static const char digits[] = "0123456789abcdef";
  GString *text = g_string_sized_new (size * 3);

  for (gsize i = 0; i < size; i++)
    {
      if (i > 0 && *separator != '\0')
        g_string_append (text, separator);
      g_string_append_c (text, digits[bytes[i] >> 4]);
      g_string_append_c (text, digits[bytes[i] & 15]);
    }
  return g_string_free (text, FALSE);
}

GBytes *
wg_text_parse_hex (const char *text)
{
  g_autoptr (GByteArray) bytes = g_byte_array_new ();

  while (*text != '\0')
    {
      if (g_ascii_isspace (*text))
        {
          text++;
          continue;
        }
      if (!g_ascii_isxdigit (text[0]) || !g_ascii_isxdigit (text[1]))
        return NULL;

      guint8 byte = g_ascii_xdigit_value (text[0]) << 4 | g_ascii_xdigit_value (text[1]);
      g_byte_array_append (bytes, &byte, 1);
      text += 2;
    }
  return g_byte_array_free_to_bytes (g_steal_pointer (&bytes));
}

guint
wg_text_case_hash (gconstpointer text)
{
  guint hash = 5381;

  for (const char *at = text; *at != '\0'; at++)
    hash = hash * 33 + (guchar) g_ascii_tolower (*at);
  return hash;
}

gboolean
wg_text_case_equal (gconstpointer a, gconstpointer b)
{
  return g_ascii_strcasecmp (a, b) == 0;
}

int
wg_text_compare_naturally (const char *a, const char *b)
{
  for (; *a != '\0' && *b != '\0'; a++, b++)
    {
      gsize a_digits = strspn (a, G_CSET_DIGITS), b_digits = strspn (b, G_CSET_DIGITS);

      if (a_digits > 0 && b_digits > 0 && a_digits != b_digits)
        return a_digits < b_digits ? -1 : 1;
      if (g_ascii_tolower (*a) != g_ascii_tolower (*b))
        break;
    }
  return (guchar) g_ascii_tolower (*a) - (guchar) g_ascii_tolower (*b);
}

void
wg_text_append_csv (GString *line, const char *text)
{
  g_autofree char *valid = g_utf8_make_valid (text, -1);
  const char *start = valid + strspn (valid, " ");
  gboolean risky = *start != '\0' && strchr ("=+-@\t\r\n", *start) != NULL &&
                   valid[strspn (valid, "-+.e0123456789 ")] != '\0';

  g_string_append (line, risky ? "\"'" : "\"");
  for (const char *at = valid; *at != '\0'; at = g_utf8_next_char (at))
    if (*at == '"')
      g_string_append (line, "\"\"");
    /* A carriage return by itself would let a cell write over its line in a terminal. */
    else if (*at == '\t' || *at == '\n' || (*at == '\r' && at[1] == '\n'))
      g_string_append_c (line, *at);
    else
      append_visible (line, g_utf8_get_char (at));
  g_string_append_c (line, '"');
}
