/* Decoding everything below some nodes, on every core, to find what is wrong. */
#pragma once

#include "base/wg-parallel.h"
#include "core/wg-node.h"

/* Returns how many files it read. Nothing of a folder's files stays in memory, except that with
 * `mark_rows` the damaged ones are left loaded and marked. */
guint wg_check_run (GPtrArray *nodes,
                    gboolean mark_rows,
                    WgProblems *problems,
                    WgProgress *progress,
                    GCancellable *cancellable);
/* The files below `node`. Folders that cannot be read are added to `problems`. */
void wg_check_collect_files (WgNode *node,
                             GPtrArray *files,
                             WgProblems *problems,
                             GCancellable *cancellable);
