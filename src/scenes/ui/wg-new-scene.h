/* Making a scene in the user's data folder, and showing it beside whatever is open. */
#pragma once

#include "scenes/wg-scene.h"
#include "shell/wg-workspace.h"

/* Adds the action "create-scene", which makes one of a cube on a platform. */
void wg_new_scene_attach (WgWorkspace *workspace);
/* Makes one of the textured shape that `preview` has, with a name that starts with `stem`. */
void wg_new_scene_make (WgWorkspace *workspace, WgScene *preview, const char *stem);
