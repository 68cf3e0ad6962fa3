/* An Unreal map as a level. Its faces are its surfaces, and its frames bring their animations,
 * water and panning. It holds its world. */
#pragma once

#include "core/level/wg-level.h"
#include "unreal/actors/wg-actors.h"
#include "unreal/levels/wg-flat-surface.h"

#define WG_TYPE_UNREAL_LEVEL (wg_unreal_level_get_type ())
G_DECLARE_FINAL_TYPE (WgUnrealLevel, wg_unreal_level, WG, UNREAL_LEVEL, WgLevel)

/* The names of the modes that it adds to those of every level. */
#define WG_UNREAL_LEVEL_MODES "detail|macro|portal|replaced"

/* The number that its list of actors must have. */
#define WG_UNREAL_ACTOR_LIST (WG_LEVEL_FACES + 1)

/* Reads the world's actors and pictures. The level has no lists yet. `problems` may be NULL. */
WgLevel *wg_unreal_level_new (WgUnrealWorld *world,
                              WgProblems *problems,
                              GCancellable *cancellable,
                              GError **error);

/* Borrowed. */
WgUnrealWorld *wg_unreal_level_get_world (WgLevel *level);
const WgActors *wg_unreal_level_get_actors (WgLevel *level);
/* Returns one surface laid flat. It has its light only if the level's has been built. */
WgFlatSurface *wg_unreal_level_flatten (WgLevel *level, guint surface);
