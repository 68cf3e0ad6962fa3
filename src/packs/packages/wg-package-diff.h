/* What differs between two Unreal packages. Objects are paired by path and class, and compared by
 * their fields, so it does not matter how the tables are numbered or where the bytes lie. Bytes
 * that we do not understand are compared as they are. */
#pragma once

#include "base/wg-parallel.h"
#include "unreal/wg-game.h"

typedef enum
{
  WG_OBJECT_ADDED,
  WG_OBJECT_REMOVED,
  WG_OBJECT_CHANGED,
  WG_OBJECT_RECOLOURED, /* a texture that is the same, but whose palette has changed */
} WgObjectChangeKind;

/* The packages are borrowed. A reference is 0 where the object is lacking. */
typedef struct
{
  WgObjectChangeKind kind;
  WgExport before, after;
} WgObjectChange;

/* Returns a new array of WgObjectChange, in order of path. It works on every core. */
GArray *wg_package_diff (WgUePackage *before,
                         WgUePackage *after,
                         WgProgress *progress,
                         GCancellable *cancellable);
const WgUeEntry *wg_object_change_get_entry (const WgObjectChange *change);
/* Says whether it is a stored texture that both packages have. */
gboolean wg_object_change_is_picture (const WgObjectChange *change);

/* Returns the package at `path`, borrowed from `game`, if all its tables can be read. */
WgUePackage *wg_package_diff_load (WgGame *game, const char *path, GError **error);
