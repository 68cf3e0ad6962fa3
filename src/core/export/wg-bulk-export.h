/* Writing every texture below a node, or everything of other kinds, into a folder, on every core.
 */
#pragma once

#include "base/output/wg-output-folder.h"
#include "base/wg-parallel.h"
#include "core/export/wg-bulk-kinds.h"
#include "core/export/wg-output-guard.h"
#include "core/wg-node.h"
#include "image/wg-export-picture.h"

typedef struct
{
  int damaged;  /* objects or files that had to be left out */
  int computed; /* textures that the game draws, passed over because they were not asked for */
} WgBulkResult;

/* What is left out goes to `problems`. Fails only if a file cannot be written. The files
 * that are read are added to `guard`, which should be the folder's. */
gboolean wg_bulk_export (WgNode *node,
                         WgBulkKinds kinds,
                         WgOutputFolder *folder,
                         WgGuard *guard,
                         const WgExportOptions *options,
                         WgBulkResult *result,
                         WgProblems *problems,
                         WgProgress *progress,
                         GCancellable *cancellable,
                         GError **error);
/* Takes the DDS files out of a list of file nodes that has packages too: there they are
 * replacements for the packages' textures, not more textures. */
void wg_bulk_drop_replacements (GPtrArray *files);
