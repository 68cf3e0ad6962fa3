/* What to compare a node or an audited file with. These read files, so they are for a worker. */
#pragma once

#include "core/wg-document.h"
#include "packs/findings/wg-pairing.h"
#include "packs/wg-audit.h"

/* A package's texture with its replacement, or else its compressed mips; or a DDS with the texture
 * that its path stands for. With `compressed`, only the compressed mips will do. */
WgPairing *wg_pair_with_counterpart (WgDocument *document, WgNode *node, gboolean compressed);
WgPairing *wg_pair_with_other (WgDocument *document, WgNode *node, const WgAddress *other);
WgPairing *wg_pair_audited (const WgAudit *audit, const WgAuditFile *file);
