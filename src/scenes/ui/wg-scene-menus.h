/* Menus of the files that a scene could use. */
#pragma once

#include "scenes/wg-scene.h"

/* Fills `section` with an item for each of the scene's assets and each file in its folders. The
 * target of `action` is the name as an object would give it. */
void wg_scene_menus_list_assets (GMenu *section,
                                 WgScene *scene,
                                 WgAssetKind kind,
                                 const char *action);
