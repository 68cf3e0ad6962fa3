/* Judges one file of a pack by the game's rules, and against its original. Any thread may do so. */
#pragma once

#include "packs/wg-audit-file.h"

/* Everything is borrowed. */
typedef struct
{
  WgGame *game;
  const WgCatalogue *catalogue;
  WgPack *pack;
  GHashTable *twins; /* a path, in any letter case -> a GPtrArray of the paths that match it */
} WgJudge;

/* Fills in all that wg_audit_file_new () has left out, but for the hash. */
void wg_judge_file (const WgJudge *judge, WgAuditFile *file);
