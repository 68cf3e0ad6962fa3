/* The values that count for one actor: its own tags, laid over the defaults of its class.
 * Everything here is borrowed, and nothing blocks. */
#pragma once

#include "model/wg-vector.h"
#include "unreal/classes/wg-class.h"

#define WG_N_MULTI_SKINS 8

typedef struct
{
  const WgUeObject *object;
  const WgClass *class; /* NULL if it is missing */
} WgActorValues;

/* A reference of `package`, which may be an import. It is 0 for None. */
typedef struct
{
  WgUePackage *package;
  int reference;
} WgObjectReference;

gboolean wg_actor_has (const WgActorValues *actor, const char *name);
/* Returns whether its class has this name, or a parent has. */
gboolean wg_actor_is_a (const WgActorValues *actor, const char *name);
/* A value that nothing sets is 0. These give `usual` for it instead while a class is missing, since
 * that may have set it. A number that is too large, or is none, counts as unset. */
int wg_actor_get_int (const WgActorValues *actor, const char *name, int usual);
double wg_actor_get_float (const WgActorValues *actor, const char *name, double usual);
/* Also reads the vector of a Scale. */
WgVector wg_actor_get_vector (const WgActorValues *actor,
                              const char *name,
                              guint index,
                              WgVector fallback);
/* It leaves `rotator` alone if nothing sets the value. */
void wg_actor_get_rotator (const WgActorValues *actor,
                           const char *name,
                           guint index,
                           int rotator[3]);
/* Returns the direction of its Rotation, of unit length. */
WgVector wg_actor_get_facing (const WgActorValues *actor);
/* Returns "None" if nothing sets it. */
const char *wg_actor_get_name (const WgActorValues *actor, const char *name);
WgObjectReference wg_actor_get_reference (const WgActorValues *actor,
                                          const char *name,
                                          guint index);
/* Returns the texture that it shows in a slot of `mesh`, which is of `package`. */
WgObjectReference wg_actor_choose_skin (const WgActorValues *actor,
                                        WgUePackage *package,
                                        const WgUeMesh *mesh,
                                        int slot);
/* Returns the number of the zone that the editor found it in. */
int wg_actor_get_zone (const WgActorValues *actor);
