/* Writes a finished audit as a file. The arguments are borrowed. */
#pragma once

#include "packs/wg-audit.h"
#include "packs/wg-reviews.h"

gboolean wg_audit_save_csv (const WgAudit *audit,
                            WgReviews *reviews,
                            const char *path,
                            GError **error);
/* Writes one page with its thumbnails inside it, and no script. It is written as it is made. */
gboolean wg_audit_save_html (const WgAudit *audit,
                             WgReviews *reviews,
                             const char *path,
                             WgProgress *progress,
                             GCancellable *cancellable,
                             GError **error);
