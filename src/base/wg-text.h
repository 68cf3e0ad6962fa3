/* Turning bytes from a file into text that is safe to show, and numbers into text. Every function
 * returns a new UTF-8 string, and none depends on the locale. */
#pragma once

#include <glib.h>

/* Windows-1252. A NUL becomes its control picture; other control characters stay. */
char *wg_text_from_code_page (const guint8 *bytes, gsize size);
/* UTF-8 if the bytes are valid as that, otherwise Windows-1252. */
char *wg_text_from_bytes (const guint8 *bytes, gsize size);
char *wg_text_from_utf16 (const guint8 *bytes, gsize size, gboolean big_endian);

typedef enum
{
  WG_ENCODING_CODE_PAGE,
  WG_ENCODING_UTF8,
  WG_ENCODING_UTF16_LE,
  WG_ENCODING_UTF16_BE,
} WgEncoding;

/* The encoding of a text file. It takes a byte order mark and any padding off `bytes` and `size`.
 */
WgEncoding wg_text_find_encoding (const guint8 **bytes, gsize *size);
/* Line ends stay as they are. */
char *wg_text_decode (const guint8 *bytes, gsize size, WgEncoding encoding);
/* A text file as people save it: UTF-8, UTF-16 or a code page, with or without a byte order mark.
 * Every line of the result ends in LF alone. */
char *wg_text_from_file_contents (const guint8 *bytes, gsize size);

/* Replaces whatever could steer a terminal or reorder a line with something that can be seen. */
char *wg_text_make_visible (const char *text);
/* Appends `text` as one CSV cell, which no spreadsheet takes for a formula and no terminal for a
 * command. Tabs and line ends stay; other control characters are made visible. */
void wg_text_append_csv (GString *line, const char *text);
/* The shortest decimal that reads back as the same float. */
char *wg_text_from_float (float value);
char *wg_text_to_hex (const guint8 *bytes, gsize size, const char *separator);
/* Pairs of hex digits, with optional white space. NULL if `text` is anything else. */
GBytes *wg_text_parse_hex (const char *text);

/* For hash tables whose keys ignore ASCII case, as the games' names are. */
guint wg_text_case_hash (gconstpointer text);
gboolean wg_text_case_equal (gconstpointer a, gconstpointer b);
/* Orders as people do: ignoring ASCII case, with runs of digits by their value. */
int wg_text_compare_naturally (const char *a, const char *b);
