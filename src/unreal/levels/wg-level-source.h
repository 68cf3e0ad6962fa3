/* From a node to the package that a level is loaded from. */
#pragma once

#include "core/wg-document.h"
#include "unreal/levels/wg-unreal-world.h"
#include "unreal/wg-object-node.h"

/* Returns the package that `node` is or lies in, and its `game`, both borrowed. It may block. */
WgUePackage *wg_level_source_find (WgDocument *document,
                                   WgNode *node,
                                   WgGame **game,
                                   GError **error);
