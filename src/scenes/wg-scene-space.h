/* Where a scene's objects and cameras are. The world is right-handed, with Y up. Every argument is
 * borrowed. */
#pragma once

#include "model/wg-model.h"
#include "scenes/wg-scene.h"

/* Its axes are of unit length. A camera's are forward, up and right. */
WgTransform wg_scene_place (const WgScene *scene, const WgNovaObject *object);
/* Gets the object's mesh, which the part borrows from the scene, and its place. Returns FALSE if it
 * has no shape. */
gboolean wg_scene_get_part (const WgScene *scene, const WgNovaObject *object, WgPart *part);
/* Widens `box` to hold `object`, unless that is hidden. */
void wg_scene_enclose (const WgScene *scene, const WgNovaObject *object, WgBox *box);
