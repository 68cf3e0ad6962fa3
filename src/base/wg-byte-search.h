/* Finding a place in a source of any size: by its bytes, or by a typed offset. */
#pragma once

#include "base/wg-source.h"

typedef struct
{
  GBytes *pattern;
  gboolean ignore_case; /* of ASCII letters */
  gboolean backwards;
} WgByteQuery;

/* The nearest match that starts after `from` (or before it), going round the end. `from` may be -1.
 * FALSE without an error means that there is none. */
gboolean wg_byte_search (WgSource *source,
                         const WgByteQuery *query,
                         gint64 from,
                         guint64 *found,
                         GCancellable *cancellable,
                         GError **error);

/* "4096", "0x1000" or "1000h"; with a sign, counted from `cursor`. Fails outside 0 to `size` - 1.
 */
gboolean wg_byte_search_parse_offset (
    const char *text, guint64 cursor, guint64 size, guint64 *offset, GError **error);
