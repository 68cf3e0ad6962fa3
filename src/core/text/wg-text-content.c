#include "core/text/wg-text-content.h"

#include <glib/gi18n.h>

/* A long line is listed from a little before its match. */
#define EXCERPT_BEFORE 60
#define EXCERPT_BYTES 240

static void
link_clear (gpointer link)
{
  wg_address_free (((WgTextLink *) link)->address);
}

/* Takes ownership of `text`. */
static WgTextContent *
content_new (char *text, const WgLocation *bytes, WgEncoding encoding)
{
  WgTextContent *content = g_new (WgTextContent, 1);

  *content =
      (WgTextContent){ text, *bytes, encoding, g_array_new (FALSE, FALSE, sizeof (WgTextLink)) };
  g_array_set_clear_func (content->links, link_clear);
  if (bytes->source != NULL)
    wg_source_ref (bytes->source);
  return content;
}

WgTextContent *
wg_text_content_new (const char *text)
{
  g_return_val_if_fail (text != NULL, NULL);

  return content_new (g_strdup (text), &(WgLocation){ NULL }, WG_ENCODING_UTF8);
}

static GBytes *
read_bytes (const WgLocation *bytes, GError **error)
{
  if (bytes->size <= WG_MAX_TEXT_FILE_BYTES)
    return wg_location_read (bytes, error);
  wg_fail_at (error, WG_ERROR_LIMIT, bytes->offset,
              _ ("The text is longer than the limit of %ld MiB."), WG_MAX_TEXT_FILE_BYTES / WG_MIB);
  return NULL;
}

WgTextContent *
wg_text_content_read (const WgLocation *bytes, WgEncoding encoding, GError **error)
{
  g_return_val_if_fail (bytes != NULL && bytes->source != NULL, NULL);

  g_autoptr (GBytes) data = read_bytes (bytes, error);
  if (data == NULL)
    return NULL;
  return content_new (wg_text_decode (g_bytes_get_data (data, NULL), bytes->size, encoding), bytes,
                      encoding);
}

WgTextContent *
wg_text_content_read_file (const WgLocation *bytes, GError **error)
{
  g_return_val_if_fail (bytes != NULL && bytes->source != NULL, NULL);

  g_autoptr (GBytes) data = read_bytes (bytes, error);
  if (data == NULL)
    return NULL;

  gsize size;
  const guint8 *whole = g_bytes_get_data (data, &size), *start = whole;
  WgEncoding encoding = wg_text_find_encoding (&start, &size);
  return content_new (wg_text_decode (start, size, encoding),
                      &(WgLocation){ bytes->source, bytes->offset + (start - whole), size },
                      encoding);
}

void
wg_text_content_free (WgTextContent *content)
{
  g_return_if_fail (content != NULL);

  g_clear_pointer (&content->bytes.source, wg_source_unref);
  g_array_unref (content->links);
  g_free (content->absence);
  g_free (content->text);
  g_free (content);
}

void
wg_text_content_add_link (WgTextContent *content, gsize start, gsize end, WgAddress *address)
{
  g_return_if_fail (content != NULL && start < end && address != NULL);

  g_array_append_vals (content->links, &(WgTextLink){ start, end, address }, 1);
}

/* How many bytes of the file the character at `at` takes. */
static guint
measure_stored (WgEncoding encoding, const char *at)
{
  guint length = g_utf8_next_char (at) - at;

  if (encoding == WG_ENCODING_UTF8)
    return length;
  return encoding == WG_ENCODING_CODE_PAGE ? 1 : length == 4 ? 4 : 2;
}

static guint64
count_stored (const WgTextContent *content, gsize start, gsize end)
{
  guint64 count = 0;

  for (const char *at = content->text + start; at < content->text + end; at = g_utf8_next_char (at))
    count += measure_stored (content->encoding, at);
  return count;
}

WgLocation
wg_text_content_locate (const WgTextContent *content, gsize start, gsize end)
{
  g_return_val_if_fail (content != NULL && start <= end, (WgLocation){ NULL });

  return (WgLocation){ content->bytes.source,
                       content->bytes.offset + count_stored (content, 0, start),
                       count_stored (content, start, end) };
}

gboolean
wg_text_content_find_bytes (const WgTextContent *content,
                            const WgLocation *bytes,
                            gsize *start,
                            gsize *end)
{
  g_return_val_if_fail (content != NULL && bytes != NULL, FALSE);

  guint64 offset = content->bytes.offset, last = bytes->offset + bytes->size;
  const char *at = content->text;

  if (bytes->source == NULL ||
      !wg_location_contains (&content->bytes, bytes->source, bytes->offset) ||
      last > offset + content->bytes.size)
    return FALSE;
  for (*start = 0; *at != '\0' && offset < last; at = g_utf8_next_char (at))
    {
      if (offset <= bytes->offset)
        *start = at - content->text;
      offset += measure_stored (content->encoding, at);
    }
  *end = at - content->text;
  return TRUE;
}

static const char *
find_character_start (const char *at)
{
  while ((*at & 0xC0) == 0x80)
    at--;
  return at;
}

gsize
wg_text_content_measure_shown (const WgTextContent *content)
{
  g_return_val_if_fail (content != NULL, 0);

  const char *at = content->text;

  for (const char *line = at; *at != '\0' && at - line < WG_MAX_SHOWN_LINE_BYTES &&
                              at - content->text < WG_MAX_SHOWN_TEXT_BYTES;
       at++)
    if (*at == '\n' || *at == '\r')
      line = at + 1;
  return find_character_start (at) - content->text;
}

/* A line, as a search goes from one to the next. */
typedef struct
{
  const char *start;
  const char *end;
  int number;
} Line;

static Line
make_line (const char *start, int number)
{
  return (Line){ start, start + strcspn (start, "\r\n"), number };
}

static char *
dup_excerpt (const Line *line, const char *match)
{
  gboolean is_cut = line->end - line->start > EXCERPT_BYTES && match - line->start > EXCERPT_BEFORE;
  const char *start = is_cut ? find_character_start (match - EXCERPT_BEFORE) : line->start;
  const char *end =
      line->end - start > EXCERPT_BYTES ? find_character_start (start + EXCERPT_BYTES) : line->end;
  g_autofree char *excerpt = g_strndup (start, end - start);

  return wg_text_make_visible (g_strstrip (g_strdelimit (excerpt, "\t", ' ')));
}

void
wg_text_content_search (const WgTextContent *content,
                        const char *phrase,
                        const char *name,
                        const WgAddress *owner,
                        GPtrArray *matches)
{
  g_return_if_fail (content != NULL && phrase != NULL && owner != NULL && matches != NULL);

  g_autofree char *pattern = g_regex_escape_string (phrase, -1);
  g_autoptr (GRegex) regex = g_regex_new (pattern, G_REGEX_CASELESS, 0, NULL);
  guint64 offset = content->bytes.offset;
  Line line = make_line (content->text, 1);

  if (regex == NULL || *phrase == '\0' || !g_regex_match (regex, content->text, 0, NULL))
    return;
  while (*line.start != '\0' && matches->len < WG_MAX_TEXT_MATCHES)
    {
      g_autoptr (GMatchInfo) match = NULL;
      const char *next = line.end + (g_str_has_prefix (line.end, "\r\n") ? 2 : *line.end != '\0');
      gsize position = line.start - content->text;
      int start, end;

      if (g_regex_match_full (regex, line.start, line.end - line.start, 0, 0, &match, NULL) &&
          g_match_info_fetch_pos (match, 0, &start, &end))
        {
          g_autofree char *title = g_strdup_printf ("%s:%d", name, line.number),
                          *excerpt = dup_excerpt (&line, line.start + start);
          WgAddress *address = wg_address_new (owner->file, owner->key);

          address->page = "text";
          address->offset = offset + count_stored (content, position, position + start);
          address->size = count_stored (content, position + start, position + end);
          wg_relations_add (matches, title, excerpt, address);
        }
      offset += count_stored (content, position, next - content->text);
      line = make_line (next, line.number + 1);
    }
}
