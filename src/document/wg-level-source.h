/* From a node to the package that a level is loaded from, and a level's surfaces as a table. */
#pragma once

#include "document/wg-document.h"
#include "document/wg-object-node.h"
#include "formats/bsp/wg-table.h"
#include "game/wg-level.h"

/* The package that NODE is or lies in, and its GAME, both borrowed. It may block. */
WgUePackage *wg_level_source_find (WgDocument *document,
                                   WgNode *node,
                                   WgGame **game,
                                   GError **error);
/* A row for each surface. */
WgTable *wg_level_source_tabulate (const WgLevel *level);
