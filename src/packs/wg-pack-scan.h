/* Finding the DDS files below a folder. */
#pragma once

#include "base/wg-problems.h"

#include <gio/gio.h>

/* Their paths relative to `folder`, sorted. Links are followed, but not round in circles. A folder
 * inside that cannot be read is added to `problems`; only `folder` itself can make it fail. */
GPtrArray *wg_pack_scan (const char *folder,
                         WgProblems *problems,
                         GCancellable *cancellable,
                         GError **error);
/* Whether a name is that of an extra layer for other renderers, such as Name.detail.dds. */
gboolean wg_pack_is_side_file (const char *path);
