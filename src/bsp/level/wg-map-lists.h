/* The lists of a WgMapLevel, which are static, and what their cards share. */
#pragma once

#include "bsp/level/wg-map-level-type.h"

extern const WgLevelList wg_map_face_list, wg_map_mesh_list;
extern const WgLevelList wg_map_entity_list, wg_map_model_list, wg_map_prop_list;
extern const WgLevelList wg_map_material_list, wg_map_missing_list;
extern const WgLevelList wg_map_body_list, wg_map_tile_list;

/* Makes `bytes` the card's own, if they lie in the map's file. Takes ownership of `record`. */
void wg_map_card_set_record (WgLevelCard *card,
                             const WgMapWorld *world,
                             WgAddress *record,
                             WgLocation bytes);
/* Adds a link to an entity's own card, after `prefix`, which may be "". */
void wg_map_card_link_entity (WgLevelCard *card,
                              const WgMapWorld *world,
                              const char *prefix,
                              guint entity);
/* Adds what a material leads to, or why it leads nowhere. */
void wg_map_card_add_material (WgLevelCard *card, const WgMapWorld *world, guint material);

/* Returns the item of a tile, or of its body if it names no tile. */
WgLevelItem wg_map_level_identify_water (WgLevel *level, WgWaterPlace place);
