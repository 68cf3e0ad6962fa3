/* Finds what to compare a node or an audited file with. These read files, so they are for a worker.
 * The caller owns the results. */
#pragma once

#include "core/wg-document.h"
#include "packs/findings/wg-pairing.h"
#include "packs/packages/wg-package-diff.h"
#include "packs/wg-audit.h"

/* Pairs a package's texture with its replacement, or else its compressed mips; or a DDS with the
 * texture that its path stands for. With `compressed`, only the compressed mips will do. */
WgPairing *wg_pair_with_counterpart (WgDocument *document, WgNode *node, gboolean compressed);
WgPairing *wg_pair_with_other (WgDocument *document, WgNode *node, const WgAddress *other);
WgPairing *wg_pair_audited (const WgAudit *audit, const WgAuditFile *file);
/* Pairs the two versions of a texture, the later by its compressed mips if it has any. */
WgPairing *wg_pair_changed (WgGame *game, const WgObjectChange *change);
/* Pairs a file with what a mend makes of it, beside the original. */
WgPairing *wg_pair_mended (const WgAudit *audit, const WgAuditFile *file, GBytes *mended);

/* Returns the address of the texture in the package `file` that has `node`'s path, or NULL. */
WgAddress *wg_pair_find_namesake (WgNode *node, WgNode *file);
