/* Writes many textures, or things of other kinds, into a folder on every core. The arguments are
 * borrowed. */
#pragma once

#include "core/export/wg-output-guard.h"
#include "image/wg-export-picture.h"

/* Writes every texture below the request's node, or whatever its option `kinds` names. What is left
 * out goes to its problems, and is counted in the target. It fails if a file cannot be written. */
gboolean wg_bulk_export (const WgRequest *request,
                         const WgExportOptions *options,
                         WgExportTarget *target,
                         GError **error);
/* Does the same for an array of the nodes of textures. */
gboolean wg_bulk_export_nodes (const GPtrArray *nodes,
                               const WgRequest *request,
                               const WgExportOptions *options,
                               WgExportTarget *target,
                               GError **error);
/* Returns the file for one texture, which is `node`'s. It knows which ones the game draws masked.
 */
GBytes *wg_bulk_encode (WgNode *node,
                        const WgTexture *texture,
                        const WgExportOptions *options,
                        WgProblems *problems,
                        GError **error);

/* Takes the DDS files out of a list of file nodes that has packages too: there they are
 * replacements for the packages' textures, not more textures. */
void wg_bulk_drop_replacements (GPtrArray *files);
