/* The window's actions that change a scene. They are enabled only while the selection is in one. */
#pragma once

#include "scenes/ui/wg-scene-manager.h"

void wg_scene_actions_add (WgSceneManager *manager);
/* Whether the manager's object can be given a texture now, in a scene that is on show or not. */
gboolean wg_scene_actions_can_texture (WgSceneManager *manager);
/* Gives that object `image`, under a name made from `stem`, and goes there. */
void wg_scene_actions_apply_image (WgSceneManager *manager, const char *stem, WgImage *image);
/* The same with the picture of `node`, or with no texture if that is NULL. */
void wg_scene_actions_apply_texture (WgSceneManager *manager, WgNode *node);
