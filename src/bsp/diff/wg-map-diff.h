/* What differs between two maps: lumps, matched by name, and entities. Lumps are read a block at a
 * time, so their size does not matter. It is for a worker. */
#pragma once

#include "base/wg-parallel.h"
#include "bsp/diff/wg-entity-diff.h"
#include "bsp/format/wg-bsp.h"

typedef struct
{
  char *name;
  gint64 n_changed; /* among the records that both have; -1 if only one map has the column */
} WgColumnChange;

/* Each pair is the old map's figure, then the new one's. */
typedef struct
{
  WgChange change;
  int index[2]; /* or WG_NO_LUMP */
  char *name;
  guint64 length[2];
  gint64 records[2]; /* these are -1 where unknown */
  int stride[2];
  gint64 first_difference; /* a byte's offset in the lump, or -1 */
  gint64 n_changed_records;
  GArray *columns;      /* WgColumnChange */
  gboolean is_guessed;  /* the records are those of a remembered layout */
  gboolean same_values; /* the bytes differ only by more records, or by another form of them */
} WgLumpChange;

typedef struct
{
  GArray *lumps; /* WgLumpChange; those that are the same are only counted */
  guint n_same;
  GArray *entities;        /* WgEntityChange */
  gboolean lacks_entities; /* some could not be read, on one side or on both */
} WgMapDiff;

/* A lump that cannot be read goes to `problems` and hides no other. NULL if cancelled. */
WgMapDiff *wg_map_diff_run (const WgBsp *old,
                            const WgBsp *new,
                            WgProblems *problems,
                            WgProgress *progress,
                            GCancellable *cancellable);
void wg_map_diff_free (WgMapDiff *diff);
/* Count, stride and changed columns, in a line. */
char *wg_lump_change_summarise (const WgLumpChange *change);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WgMapDiff, wg_map_diff_free)
