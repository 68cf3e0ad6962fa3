/* Saving scenes from a window, and asking before unsaved edits would be lost. */
#pragma once

#include "scenes/ui/wg-scene-manager.h"

/* Adds the actions, and asks when the window is to close. */
void wg_scene_saving_add (WgSceneManager *manager);
