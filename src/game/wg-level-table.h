/* A level's surfaces as a table. */
#pragma once

#include "formats/bsp/wg-table.h"
#include "game/wg-level.h"

WgTable *wg_level_tabulate (const WgLevel *level);
