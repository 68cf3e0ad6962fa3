/* Describes an item of a level, points it out, and goes to it. None of this blocks. An item's row
 * must be one that its list's table has. What is returned is the caller's. */
#pragma once

#include "core/level/wg-level.h"

WgLevelCard *wg_level_describe_item (WgLevel *level, WgLevelItem item);
/* `frame` is one of the level's. */
WgOverlay *wg_level_highlight_item (WgLevel *level, const WgModel *frame, WgLevelItem item);
/* Returns what a ray has met. */
WgLevelItem wg_level_identify (WgLevel *level, const WgHit *hit);

/* Puts `camera` in front of an item, with nothing in between. `highlight` is the item's. Returns
 * FALSE, and leaves the camera alone, if the item is nowhere. */
gboolean wg_level_look_at_item (WgLevel *level,
                                WgLevelItem item,
                                const WgOverlay *highlight,
                                WgCamera *camera);
