/* The text capability: a node's text, which the Text page shows with line numbers, highlighting and
 * Find. The node's inspect function makes one, fills in the optional members, and gives it to
 * wg_inspection_set_text (). It owns its members, and holds its source.
 *
 * A position counts bytes of `text`. Line ends stay as they are stored, so that every character
 * knows its bytes. */
#pragma once

#include "base/wg-text.h"
#include "core/wg-node.h"

typedef struct
{
  gsize start;
  gsize end;
  WgAddress *address;
} WgTextLink;

/* A search through the other texts that belong with a node's. It is static. */
typedef struct
{
  const char *title; /* untranslated, for its button */
  /* It may block. For each line that has `phrase` in any letter case, up to WG_MAX_TEXT_MATCHES, it
   * adds a row as wg_text_content_search () does. It returns a new sentence on what was searched.
   */
  char *(*run) (WgNode *node, const char *phrase, GPtrArray *matches, GCancellable *cancellable);
} WgTextSearch;

typedef struct
{
  char *text;       /* UTF-8; it is empty if there is none */
  WgLocation bytes; /* of the characters; it has no source if the text was not read from a file */
  WgEncoding encoding;
  GArray *links; /* WgTextLink */

  /* These are optional. */
  const char
      *language;  /* a static id of GtkSourceView's, such as "ini", or of resources/languages */
  char *absence;  /* a sentence that says why the text is empty */
  int first_line; /* the line to open on, counted from 1 */
  const WgTextSearch *search;
} WgTextContent;

/* Copies `text`, which is UTF-8. */
WgTextContent *wg_text_content_new (const char *text);
/* These fail above WG_MAX_TEXT_FILE_BYTES. The second takes any text file as people save it. */
WgTextContent *wg_text_content_read (const WgLocation *bytes, WgEncoding encoding, GError **error);
WgTextContent *wg_text_content_read_file (const WgLocation *bytes, GError **error);
void wg_text_content_free (WgTextContent *content);

/* Takes ownership of `address`. Add links in rising order, and none that overlap. */
void wg_text_content_add_link (WgTextContent *content, gsize start, gsize end, WgAddress *address);

/* The bytes behind the text between two positions. It has no source if they are not known. */
WgLocation wg_text_content_locate (const WgTextContent *content, gsize start, gsize end);
/* The other way. It returns FALSE unless `bytes` lie within the text's. */
gboolean wg_text_content_find_bytes (const WgTextContent *content,
                                     const WgLocation *bytes,
                                     gsize *start,
                                     gsize *end);
/* The position up to which a text view can lay the text out without a long wait. */
gsize wg_text_content_measure_shown (const WgTextContent *content);

/* Adds a row to `matches` for each line that has `phrase` in any letter case, until there are
 * WG_MAX_TEXT_MATCHES. Its title is `name` and the line's number, its subtitle is the line, and its
 * address is `owner` with the bytes of the match. */
void wg_text_content_search (const WgTextContent *content,
                             const char *phrase,
                             const char *name,
                             const WgAddress *owner,
                             GPtrArray *matches);

WG_DEFINE_CAPABILITY (WgTextContent, text, wg_text_content_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (WgTextContent, wg_text_content_free)
