/* The meshes, sprites and movers of a level's actors, as parts for its frames. The id of a part is
 * the number of its actor plus 1. The caller owns the set, which borrows the world and the actors.
 * Once it is built it never changes. */
#pragma once

#include "core/level/wg-level.h"
#include "unreal/actors/wg-actors.h"

typedef struct _WgActorParts WgActorParts;

/* It may block, and adds the skins to the world's textures. `problems` may be NULL. */
WgActorParts *wg_actor_parts_new (WgUnrealWorld *world,
                                  const WgActors *actors,
                                  WgProblems *problems);
void wg_actor_parts_free (WgActorParts *self);
/* Builds and lights the meshes, on every core. `model` is the world's own, which casts the shadows.
 * `mover_meshes` has one for each mover. */
void wg_actor_parts_build (WgActorParts *self,
                           const WgModel *model,
                           const GPtrArray *mover_meshes,
                           GCancellable *cancellable);

/* Adds the parts, and their materials, to a frame whose data is its WgAnimationFrame. */
void wg_actor_parts_add_to (const WgActorParts *self, WgModel *frame);
/* Changes a copy of such a frame for one picture: it turns sprites and reflections towards the eye,
 * and moves the movers. `kinds` has a bit for each WgActorKind that is shown. */
void wg_actor_parts_arrange (const WgActorParts *self,
                             WgModel *copy,
                             const WgLevelArrangement *arrangement,
                             guint kinds);
