#include "base/wg-byte-search.h"

#include "base/wg-error.h"
#include "base/wg-limits.h"

#include <glib/gi18n.h>
#include <inttypes.h>

typedef struct
{
  WgSource *source;
  const WgByteQuery *query;
  guint8 *pattern;
  gsize size;
  guint8 *block;
  GCancellable *cancellable;
  GError *error;
} Search;

static void
fold (const Search *search, guint8 *bytes, gsize size)
{
  for (gsize i = 0; search->query->ignore_case && i < size; i++)
    bytes[i] = g_ascii_tolower (bytes[i]);
}

/* Among matches that start from `first` up to, and not at, `end`. */
static gboolean
search_block (Search *search, guint64 first, guint64 end, guint64 *found)
{
  gsize size = MIN (end + search->size - 1, wg_source_get_size (search->source)) - first;
  const guint8 *hit = NULL;

  if (g_cancellable_set_error_if_cancelled (search->cancellable, &search->error) ||
      !wg_source_read (search->source, first, size, search->block, &search->error))
    return FALSE;
  fold (search, search->block, size);
  for (const guint8 *at = search->block;
       (at = memmem (at, search->block + size - at, search->pattern, search->size)) != NULL; at++)
    {
      hit = at;
      if (!search->query->backwards)
        break;
    }
  if (hit != NULL)
    *found = first + (hit - search->block);
  return hit != NULL;
}

static gboolean
search_range (Search *search, guint64 first, guint64 end, guint64 *found)
{
  for (guint64 done = 0; first + done < end && search->error == NULL; done += WG_MIB)
    {
      guint64 size = MIN ((guint64) WG_MIB, end - first - done),
              start = search->query->backwards ? end - done - size : first + done;

      if (search_block (search, start, start + size, found))
        return TRUE;
    }
  return FALSE;
}

gboolean
wg_byte_search (WgSource *source,
                const WgByteQuery *query,
                gint64 from,
                guint64 *found,
                GCancellable *cancellable,
                GError **error)
{
  gsize size = g_bytes_get_size (query->pattern);
  guint64 end = wg_source_get_size (source),
          split = MIN (end, (guint64) (query->backwards ? MAX (from, 0) : from + 1));
  g_autofree guint8 *pattern = g_memdup2 (g_bytes_get_data (query->pattern, NULL), size),
                    *block = g_malloc (WG_MIB + size);
  Search search = { source, query, pattern, size, block, cancellable };

  if (size == 0)
    return FALSE;
  fold (&search, pattern, size);

  gboolean hit =
      query->backwards
          ? search_range (&search, 0, split, found) || search_range (&search, split, end, found)
          : search_range (&search, split, end, found) || search_range (&search, 0, split, found);
  if (search.error != NULL)
    g_propagate_error (error, search.error);
  return hit;
}

gboolean
wg_byte_search_parse_offset (
    const char *text, guint64 cursor, guint64 size, guint64 *offset, GError **error)
{
  g_autofree char *lower = g_ascii_strdown (text, -1);
  char *digits = g_strstrip (lower);
  int sign = *digits == '+' ? 1 : *digits == '-' ? -1 : 0;
  guint64 number;

  digits = g_strchug (digits + (sign != 0));
  gboolean prefixed = g_str_has_prefix (digits, "0x"),
           is_hex = prefixed || strpbrk (digits, "abcdefh") != NULL;
  if (g_str_has_suffix (digits, "h"))
    digits[strlen (digits) - 1] = '\0';
  if (!g_ascii_string_to_unsigned (prefixed ? digits + 2 : digits, is_hex ? 16 : 10, 0, G_MAXINT64,
                                   &number, NULL))
    return wg_fail (
        error, WG_ERROR_USAGE,
        _ ("Write an offset as 4096 or 0x1000, or a move from the cursor as +16 or -0x10."));

  *offset = sign == 0 ? number : sign > 0 ? cursor + number : cursor - number;
  if (*offset >= size)
    return wg_fail (error, WG_ERROR_USAGE,
                    _ ("That is outside the file, which has %" PRIu64 " bytes."), size);
  return TRUE;
}
