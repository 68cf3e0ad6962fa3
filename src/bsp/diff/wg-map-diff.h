/* What differs between two maps: lumps, matched by name, their records, and entities. It is made on
 * a worker. It is counted, holds a reference on both maps, and never changes. */
#pragma once

#include "base/wg-parallel.h"
#include "bsp/diff/wg-entity-diff.h"
#include "bsp/diff/wg-record-diff.h"
#include "bsp/format/wg-bsp.h"

/* Each pair is the old map's figure, then the new one's. */
typedef struct
{
  WgChange change;
  int index[2]; /* or WG_NO_LUMP */
  char *name;
  WgLumpContent content;
  guint64 length[2];
  gint64 records[2]; /* these and the next five are -1 where unknown */
  int stride[2];
  gint64 first_difference; /* a byte's offset in the lump */
  gint64 n_added;
  gint64 n_removed;
  gint64 n_changed;
  /* NULL where the rows are unknown. Those of the game lump are its static props. */
  WgRecordDiff *rows;
  gboolean is_guessed;  /* the records are those of a remembered layout */
  gboolean same_values; /* the bytes differ only by more records, or by another form of them */
} WgLumpChange;

typedef struct
{
  WgBsp *maps[2]; /* NULL for two files of entities */
  GArray *lumps;  /* WgLumpChange; those that are the same are only counted */
  guint n_same;
  WgEntities *sides[2];    /* empty if another lump was asked for */
  GArray *entities;        /* WgEntityChange */
  gboolean lacks_entities; /* some could not be read, on one side or on both */
} WgMapDiff;

/* `only` is the name of the one lump to compare, or NULL for all. A lump that cannot be read goes
 * to `problems` and hides no other. Returns NULL if the thread's job is cancelled. */
WgMapDiff *wg_map_diff_run (
    WgBsp *old, WgBsp *new, const char *only, WgProblems *problems, WgProgress *progress);
/* It takes a reference on each. */
WgMapDiff *wg_map_diff_new_for_entities (WgEntities *old, WgEntities *new);
WgMapDiff *wg_map_diff_ref (WgMapDiff *diff);
void wg_map_diff_unref (WgMapDiff *diff);

/* Returns how the lump of that name differs, borrowed, or NULL if it does not. */
const WgLumpChange *wg_map_diff_find_lump (const WgMapDiff *diff, const char *name);
/* Compares a lump that both maps have as rows of one byte, for one whose records are unknown. */
WgRecordDiff *wg_map_diff_compare_bytes (const WgMapDiff *diff,
                                         const WgLumpChange *change,
                                         GError **error);
/* Returns a new line with its count, its stride and the columns that changed. */
char *wg_lump_change_summarise (const WgLumpChange *change);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WgMapDiff, wg_map_diff_unref)
