/* What differs between two sets of entities. They are matched by targetname, or else by class and
 * origin, in whichever partition they are. The order of entities and of keys does not count.
 * An entity is never called added or removed where the other side's partition could not be read. */
#pragma once

#include "bsp/entities/wg-entities.h"

typedef enum
{
  WG_CHANGE_ADDED,
  WG_CHANGE_REMOVED,
  WG_CHANGE_CHANGED,
  WG_CHANGE_UNREADABLE,
} WgChange;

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

/* An array of WgEntityChange. */
GArray *wg_entity_diff_run (const WgEntities *old, const WgEntities *new);
char *wg_entity_change_summarise (const WgEntityChange *change);
/* In English, as scripts see it; _() translates it. */
const char *wg_change_get_name (WgChange change);
