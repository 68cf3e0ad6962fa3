/* A script class with its parents, and the values that it and its objects inherit. A class is read
 * once and kept with its package, so everything here is borrowed and lives as long as the game. The
 * functions may block, and any thread may call them. */
#pragma once

#include "unreal/package/wg-ue-object.h"
#include "unreal/wg-game.h"

/* One class of a chain, by itself. */
typedef struct
{
  WgExport export;
  const char *name;
  char *full_name; /* with its package */
  int super;       /* references of its package, like the next two */
  int text;
  int first_member;
  guint32 flags;
  GArray *defaults; /* WgUeProperty: its own tags */
  GError *error;    /* why some or all of those could not be read, or NULL */
} WgClassLink;

/* A tag and where it stands. A reference or a name in it belongs to `package`. */
typedef struct
{
  const WgUeProperty *property; /* NULL if nothing sets the value, which is then 0 or empty */
  WgUePackage *package;
  int depth; /* of the class that set it, in the chain; -1 for an object's own tag */
} WgClassValue;

typedef struct
{
  GPtrArray *chain; /* WgClassLink: the class itself, then its parents as far as they were found */
  GError *missing;  /* why the chain stops short of its root, or NULL */
  GArray *values;   /* WgClassValue: the effective defaults, by depth, name and index */

  /*< private >*/
  GHashTable *positions;
} WgClass;

/* The class that `reference`, which is not 0, means in `package`. It fails if that is missing, as
 * the engine's own classes, such as Mesh, always are. */
const WgClass *wg_class_get (WgGame *game, WgUePackage *package, int reference, GError **error);
/* The class of `object`, or `object` itself if it is a class. */
const WgClass *wg_class_get_for_object (WgGame *game, const WgUeObject *object, GError **error);

const WgClassLink *wg_class_get_link (const WgClass *class, guint depth);
/* Whether it or one of its parents, a missing one included, has this name. `class` may be NULL. */
gboolean wg_class_is_a (const WgClass *class, const char *name);
/* Whether every default is known: no parent is missing, and none failed to be read. */
gboolean wg_class_is_complete (const WgClass *class);

/* The value that counts: the object's own, or else the class's. Either of them may be NULL. */
WgClassValue wg_class_look_up (const WgClass *class,
                               const WgUeObject *object,
                               const char *name,
                               guint32 array_index);
/* A new set of the class's WgUeProperty that `object` overrides. Either of them may be NULL. */
GHashTable *wg_class_list_overridden (const WgClass *class, const WgUeObject *object);
/* A byte, an int or a bool; a float. They give `fallback` for a value that is unset or of another
 * type. */
int wg_class_value_get_int (WgClassValue value, int fallback);
float wg_class_value_get_float (WgClassValue value, float fallback);
/* The reference in `value.package`, or 0. */
int wg_class_value_get_reference (WgClassValue value);
