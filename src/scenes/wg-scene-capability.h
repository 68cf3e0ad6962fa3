/* The capability of a world or a mesh that could be read, and of each of its objects. */
#pragma once

#include "core/wg-inspection.h"
#include "scenes/wg-scene.h"

WG_DEFINE_CAPABILITY (WgScene, scene, wg_scene_unref)
