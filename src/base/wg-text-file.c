#include "base/wg-text-file.h"

#include "base/wg-limits.h"
#include "base/wg-text.h"

#include <glib/gi18n.h>

#define MOST_REMARKS 100
#define BYTE_ORDER_MARK "\xEF\xBB\xBF"

gboolean
wg_text_file_load (
    WgTextFile *text, WgSource *source, gsize limit, WgProblems *problems, GError **error)
{
  WgLocation whole = wg_source_get_whole (source);

  *text = (WgTextFile){ .stray_byte = -1, .problems = problems };
  if (!wg_source_check_size (source, limit, error))
    return FALSE;

  text->chars = g_malloc (whole.size + 1);
  text->chars[text->size = whole.size] = '\0';
  if (!wg_source_read (source, 0, whole.size, text->chars, error))
    return FALSE;

  const char *end;
  if (g_utf8_validate_len (text->chars, text->size, &end))
    {
      text->source = wg_source_ref (source);
      text->start = g_str_has_prefix (text->chars, BYTE_ORDER_MARK) ? strlen (BYTE_ORDER_MARK) : 0;
      return TRUE;
    }

  /* UTF-16 has a zero or its byte order mark in the first two bytes, and zeros may pad the end. */
  if (*end != '\0' && (end > text->chars || (guint8) *end < 0xFE))
    text->stray_byte = end - text->chars;

  g_autofree char *stored = text->chars;
  text->chars = wg_text_from_file_contents ((const guint8 *) stored, whole.size);
  text->size = strlen (text->chars);
  text->is_converted = TRUE;

  g_autoptr (GBytes) converted = g_bytes_new (text->chars, text->size);
  text->source = wg_source_new_for_bytes (wg_source_get_path (source), converted, &whole);
  return TRUE;
}

void
wg_text_file_clear (WgTextFile *text)
{
  g_return_if_fail (text != NULL);

  g_clear_pointer (&text->source, wg_source_unref);
  g_clear_pointer (&text->chars, g_free);
}

static char *
add_line (const WgTextFile *text, gsize offset, const char *message)
{
  guint line = 1;

  for (const char *at = text->chars; at < text->chars + MIN (offset, text->size); at++)
    line += *at == '\n' || (*at == '\r' && at[1] != '\n');
  return g_strdup_printf (_ ("Line %u: %s"), line, message);
}

gboolean
wg_text_file_check_unicode (const WgTextFile *text, GError **error)
{
  g_return_val_if_fail (text != NULL, FALSE);

  if (text->stray_byte < 0)
    return TRUE;

  const char *at = text->chars;
  while (*at != '\0' && (guint8) *at < 0x80)
    at++;

  g_autofree char *message =
      add_line (text, at - text->chars,
                _ ("The file is not Unicode, and its letters could be those of any code page, such "
                   "as Windows-1251 or 1252. Save it as UTF-8 in a text editor."));
  return wg_fail_at (error, WG_ERROR_UNSUPPORTED, text->stray_byte, "%s", message);
}

static gint64
locate (const WgTextFile *text, gsize offset)
{
  return text->is_converted ? WG_NO_OFFSET : (gint64) offset;
}

void
wg_text_file_remark (WgTextFile *text, WgSeverity severity, gsize offset, const char *format, ...)
{
  va_list args;

  if (text->problems == NULL || text->n_remarks++ > MOST_REMARKS)
    return;
  if (text->n_remarks > MOST_REMARKS)
    {
      wg_problems_add (text->problems, severity, wg_source_get_path (text->source), NULL,
                       locate (text, offset), _ ("More faults follow, and are not listed."));
      return;
    }
  va_start (args, format);
  g_autofree char *message = g_strdup_vprintf (format, args);
  va_end (args);

  g_autofree char *placed = add_line (text, offset, message);
  wg_problems_add (text->problems, severity, wg_source_get_path (text->source), NULL,
                   locate (text, offset), "%s", placed);
}

gboolean
wg_text_file_fail (
    const WgTextFile *text, GError **error, WgErrorCode code, gsize offset, const char *cause)
{
  g_autofree char *placed = add_line (text, offset, cause);

  return wg_fail_at (error, code, locate (text, offset), "%s", placed);
}
