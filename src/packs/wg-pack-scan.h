/* Finds and opens the files that a pack is, or is built from: DDS files, pictures in any registered
 * format, and flags files. The caller owns the results. */
#pragma once

#include "image/wg-texture.h"

#include <gio/gio.h>

/* Returns their paths relative to `folder`, sorted. Links are followed, but not round in circles. A
 * folder inside that cannot be read is added to `problems`; only `folder` itself can make it fail.
 */
GPtrArray *wg_pack_scan (const char *folder,
                         WgProblems *problems,
                         GCancellable *cancellable,
                         GError **error);
/* Says whether such a file is a picture that is still to be encoded. */
gboolean wg_pack_is_picture (const char *path);
WgTexture *wg_pack_open_picture (const char *path, GError **error);
/* Returns the hash of a file's content, or NULL if it cannot be read. */
char *wg_pack_hash_file (const char *path);
