/* Bytes as they are, of any length, to a file. */
#pragma once

#include "base/wg-source.h"

gboolean wg_export_raw (const WgLocation *bytes,
                        const char *path,
                        GCancellable *cancellable,
                        GError **error);
