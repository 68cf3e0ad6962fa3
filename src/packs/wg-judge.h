/* Judges one file of a pack by the game's rules, and against its original. Any thread may do so. */
#pragma once

#include "packs/wg-audit-file.h"

/* Everything is borrowed. */
typedef struct
{
  WgGame *game;
  WgCatalogue *catalogue;
  WgPack *pack;
  GHashTable *twins; /* a path, in any letter case -> a GPtrArray of the paths that match it */
} WgJudge;

/* Fills in all that wg_audit_file_new () has left out, but for the hash. */
void wg_judge_file (const WgJudge *judge, WgAuditFile *file);
/* Does the same, with the hash, for a rebuilt package or, if `object` is set, one of its textures.
 * Returns FALSE if there is nothing to say, because it is as in the game. */
gboolean wg_judge_rebuilt (const WgJudge *judge, WgAuditFile *file);

/* Returns what a pack's target and flags files add to the comparison of a texture's replacement. */
WgCompareFlags wg_judge_choose_flags (WgPack *pack, const WgExport *texture);
