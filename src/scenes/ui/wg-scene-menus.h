/* The menu of the meshes that can be added to a scene. */
#pragma once

#include "scenes/wg-scene.h"

/* Fills `section` with an item for each, once a worker has listed them. */
void wg_scene_menus_list_meshes (GMenu *section, WgScene *scene);
