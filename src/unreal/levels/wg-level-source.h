/* From a node to the package that a level is loaded from. */
#pragma once

#include "core/wg-document.h"
#include "unreal/levels/wg-level.h"
#include "unreal/wg-object-node.h"

/* The package that NODE is or lies in, and its GAME, both borrowed. It may block. */
WgUePackage *wg_level_source_find (WgDocument *document,
                                   WgNode *node,
                                   WgGame **game,
                                   GError **error);
