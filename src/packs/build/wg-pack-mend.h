/* Mends the files of a pack that Waterglass built. Each is made again from its source where that is
 * still there, so that nothing is encoded twice. Sources are never written. These may block. */
#pragma once

#include "base/wg-parallel.h"
#include "packs/build/wg-convert.h"
#include "packs/wg-audit.h"

/* What a mend has replaced. It keeps the old files in a temporary one that has no name. */
typedef struct _WgMendUndo WgMendUndo;

/* Returns the file as it would be with that fault mended, and writes nothing. The audit need not be
 * of a built pack. */
WgConverted *wg_pack_mend_preview (const WgAudit *audit,
                                   const WgAuditFile *file,
                                   WgFindingKind kind,
                                   GError **error);
/* Mends that fault in an array of the audit's WgAuditFile, on every core. Why a file was not mended
 * goes to `problems`. The result is NULL only if nothing could be done at all. */
WgMendUndo *wg_pack_mend (const WgAudit *audit,
                          const GPtrArray *files,
                          WgFindingKind kind,
                          WgProblems *problems,
                          WgProgress *progress,
                          GCancellable *cancellable,
                          GError **error);

/* Counts the files that were mended. */
guint wg_mend_undo_count (const WgMendUndo *undo);
/* Puts the old files back. One that has been changed since is left, and goes to `problems`. */
gboolean wg_mend_undo_apply (const WgMendUndo *undo, WgProblems *problems, GError **error);
void wg_mend_undo_free (WgMendUndo *undo);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WgMendUndo, wg_mend_undo_free)
