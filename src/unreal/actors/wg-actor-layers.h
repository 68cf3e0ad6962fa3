/* The switches and the markers that go with a level's actors. Every argument is borrowed. */
#pragma once

#include "core/level/wg-level.h"
#include "unreal/actors/wg-actors.h"

/* Adds the layers: a switch for the sky and for each kind of actor, and the markers. `list` is
 * the number of the list of actors. */
void wg_actor_layers_add (WgLevel *level, const WgActors *actors, int list);
/* Returns a bit for each WgActorKind whose layer is among `layers`, and says whether the sky's is.
 */
guint wg_actor_layers_read (WgLevel *level, guint layers, gboolean *shows_sky);
/* Adds what there is to say of an actor to a probe line. */
void wg_actor_probe (const WgActor *actor, GStrvBuilder *line);
