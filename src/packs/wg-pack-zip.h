/* Writes an audited pack as a zip, ready to be unpacked into a game's folder. No library of ours
 * writes zips, and the format is a few headers around zlib. */
#pragma once

#include "packs/wg-audit.h"

/* It takes the files that the target will use, under Textures/, and any text files that lie beside
 * that folder, such as a README. */
gboolean wg_pack_save_zip (const WgAudit *audit,
                           const char *path,
                           WgProgress *progress,
                           GCancellable *cancellable,
                           GError **error);
