/* A picture from inside a level, to stand for it in a gallery. */
#pragma once

#include "core/wg-node.h"

/* Returns a new texture for a file that has the level capability. It holds the node and its source,
 * and the level is loaded only when its pixels are asked for. */
WgTexture *wg_level_open_cover (WgNode *node, WgSource *source);
