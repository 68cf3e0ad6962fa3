/* A map's surfaces as tables, with a row for each. The caller owns the results. */
#pragma once

#include "base/table/wg-table.h"
#include "unreal/levels/wg-unreal-world.h"

/* It has every name in full, to search. */
WgTable *wg_unreal_world_tabulate (const WgUnrealWorld *world);
/* It is narrow enough for a side panel. */
WgTable *wg_unreal_world_summarise (const WgUnrealWorld *world);
