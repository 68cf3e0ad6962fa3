/* The window's actions that add to a scene: shapes, lights, cameras, meshes and copies. */
#pragma once

#include "model/wg-camera.h"
#include "scenes/ui/wg-scene-manager.h"

void wg_scene_adding_attach (WgSceneManager *manager);
/* Adds a camera that sees what `eye` does, and selects it. There must be a scene to edit. */
void wg_scene_adding_add_camera (WgSceneManager *manager, const WgEye *eye);
