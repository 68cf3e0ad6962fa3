/* What differs between two sets of entities. They are matched by targetname, by class and origin,
 * or by all but their place, in whichever partition they are. The order of entities and of keys
 * does not count. An entity is never called added or removed where the other side's partition could
 * not be read. A change owns its text. */
#pragma once

#include "bsp/diff/wg-change.h"
#include "bsp/entities/wg-entities.h"

/* The values of a key that repeats are joined. NULL is a key that is not there. */
typedef struct
{
  char *key;
  char *old;
  char *new;
} WgKeyChange;

typedef struct
{
  WgChange change;
  char *classname; /* these three may be NULL */
  char *targetname;
  char *origin;
  char *part[2]; /* old and new; NULL on the side that lacks it */
  int index[2];  /* in the whole list, or -1 */
  GArray *keys;  /* WgKeyChange */
  /* WG_CHANGE_UNREADABLE stands for this many entities of `part`, which the side without a `part`
   * may or may not have. */
  guint n_uncompared;
} WgEntityChange;

/* Returns a new array of WgEntityChange. */
GArray *wg_entity_diff_run (const WgEntities *old, const WgEntities *new);
/* Returns whether nothing but its origin, or its origin and angles, is different. */
gboolean wg_entity_change_is_move (const WgEntityChange *change);
char *wg_entity_change_summarise (const WgEntityChange *change);
/* Calls `func` for each key in `changes`, and for each entity that only one side has. */
void wg_entity_diff_visit (const GArray *changes, WgCellChangeFunc func, gpointer data);
/* The same for every key of one entity, changed or not. Either row may be WG_NO_ROW. */
void wg_entity_diff_visit_keys (WgEntities *const sides[2],
                                const gint64 rows[2],
                                WgCellChangeFunc func,
                                gpointer data);
