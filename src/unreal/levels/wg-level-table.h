/* A level's surfaces as a table. */
#pragma once

#include "base/table/wg-table.h"
#include "unreal/levels/wg-level.h"

WgTable *wg_level_tabulate (const WgLevel *level);
