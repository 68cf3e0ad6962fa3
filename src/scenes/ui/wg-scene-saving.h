/* Saving scenes from a window, and asking before unsaved edits would be lost. */
#pragma once

#include "scenes/ui/wg-studio.h"

/* Adds the actions, and asks when the window is to close. */
void wg_scene_saving_add (WgStudio *studio);
/* Takes over THEN, and invokes it once each scene with edits has been saved or given up, which may
 * be at once; or never, if the user cancels. */
void wg_scene_saving_settle (WgStudio *studio, GClosure *then);
