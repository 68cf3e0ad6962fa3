/* The light on an actor's mesh. No build of the game has been compared with it, so it is only a
 * guide. Everything is borrowed. */
#pragma once

#include "unreal/actors/wg-actors.h"
#include "unreal/levels/wg-light.h"

#define WG_MOST_MESH_LIGHTS 8

typedef struct
{
  gboolean is_plain; /* the level has no light, and its surfaces are drawn at full brightness */
  double ambient[3];
  double glow;
  int n_lights;
  const WgLight *lights[WG_MOST_MESH_LIGHTS];
} WgMeshLight;

/* Returns a new array of each WgLight that shines on the world. It may block. */
GArray *wg_mesh_light_list (const WgUnrealWorld *world);
/* Takes the strongest of `lights` that `model` does not hide from the actor. */
WgMeshLight wg_mesh_light_find (const WgUnrealWorld *world,
                                const WgModel *model,
                                const GArray *lights,
                                const WgActor *actor);
/* Returns the colour of a vertex, with 128 for full light. */
WgColour wg_mesh_light_shade (const WgMeshLight *light,
                              WgVector position,
                              WgVector normal,
                              gboolean is_unlit);
