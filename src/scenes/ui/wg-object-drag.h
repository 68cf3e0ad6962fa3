/* Moving the selected object with the pointer. A drag that starts on it slides it along the ground,
 * or up and down with Ctrl. A whole drag is one undo step, and Escape takes it back. */
#pragma once

#include "scenes/ui/wg-scene-manager.h"
#include "scenes/view/wg-scene-view.h"
#include "shell/widgets/wg-viewport.h"

/* `view` is what `viewport` shows, and is given a place for its projection. It and `manager` are
 * borrowed for as long as the viewport takes input. */
void wg_object_drag_attach (WgViewport *viewport,
                            WgSceneManager *manager,
                            WgSceneViewSettings *view);
