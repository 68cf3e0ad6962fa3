#include "bsp/format/wg-lumps.h"

#define AXES "3f:s f:s_offset 3f:t f:t_offset"
#define LEAF                                                                                       \
  "i:contents h:cluster h:area>17 3h:mins 3h:maxs H:first_leaf_face>9 H:num_leaf_faces "           \
  "H:first_leaf_brush>10 H:num_leaf_brushes"

const WgLumpType wg_quake2_lumps[] = {
  { 0, "ENTITIES", .content = WG_LUMP_ENTITIES },
  { 1, "PLANES", PLANE " i:axis" },
  { 2, "VERTICES", VECTOR },
  { 3, "VISIBILITY" },
  { 4, "NODES", "i:plane>1 2i:children 3h:mins 3h:maxs H:first_face>6 H:num_faces" },
  { 5, "TEXTURE_INFO", AXES " i:flags i:value 32s:name i:next_frame>5",
    .content = WG_LUMP_MATERIAL_USES },
  { 6, "FACES",
    "H:plane>1 H:side i:first_surfedge>12 H:num_edges H:texture_info>5 4B:styles "
    "i:light_offset>7" },
  { 7, "LIGHTING", .content = WG_LUMP_LIGHT },
  { 8, "LEAVES", LEAF },
  { 9, "LEAF_FACES", "H:face>6" },
  { 10, "LEAF_BRUSHES", "H:brush>14" },
  { 11, "EDGES", "2H:vertices>2" },
  { 12, "SURFEDGES", "i:edge>~11" },
  { 13, "MODELS", BOX " 3f:origin i:node>4 i:first_face>6 i:num_faces" },
  { 14, "BRUSHES", "i:first_side>15 i:num_sides i:contents" },
  { 15, "BRUSH_SIDES", "H:plane>1 h:texture_info>5" },
  { 16, "POP" },
  { 17, "AREAS", "i:num_portals i:first_portal>18" },
  { 18, "AREA_PORTALS", "i:portal i:other_area>17" },
  { 0 },
};

/* Indices are twice as wide as in Quake 2, and bounds are floats. */
const WgLumpType wg_qbsp_lumps[] = {
  { 4, "NODES", "i:plane>1 2i:children " BOX " I:first_face>6 I:num_faces" },
  { 6, "FACES",
    "I:plane>1 I:side i:first_surfedge>12 I:num_edges i:texture_info>5 4B:styles "
    "i:light_offset>7" },
  { 8, "LEAVES",
    "i:contents i:cluster i:area>17 " BOX " I:first_leaf_face>9 I:num_leaf_faces "
    "I:first_leaf_brush>10 I:num_leaf_brushes" },
  { 9, "LEAF_FACES", "I:face>6" },
  { 10, "LEAF_BRUSHES", "I:brush>14" },
  { 11, "EDGES", "2I:vertices>2" },
  { 15, "BRUSH_SIDES", "I:plane>1 i:texture_info>5" },
  { .rest = wg_quake2_lumps },
};

const WgLumpType wg_daikatana_lumps[] = {
  { 8, "LEAVES", LEAF " i:brush" },
  { 19, "TEXTURE_INFO_COLOUR", "3f:red,green,blue" },
  { 20, "PLANE_FACES", "i:count_or_face" },
  { .rest = wg_quake2_lumps },
};

const WgLumpType wg_sin_lumps[] = {
  { 5, "TEXTURE_INFO",
    AXES " i:flags 64s:name i:next_frame>5 f:scroll_speed i:scroll_angle i:base_angle "
         "f:frame_time f:unlit f:translucence f:friction f:restitution 3f:red,green,blue 32s:group",
    .content = WG_LUMP_MATERIAL_USES },
  { 6, "FACES",
    "H:plane>1 H:side i:first_surfedge>12 H:num_edges H:texture_info>5 16B:styles "
    "i:light_offset>7 i:light_info>19" },
  { 15, "BRUSH_SIDES", "H:plane>1 h:texture_info>5 i:light_info>19" },
  { 19, "LIGHT_INFO",
    "i:value 3f:red,green,blue f:direct f:direct_angle f:direct_style 32s:style_name" },
  { .rest = wg_quake2_lumps },
};

/* Its faces and leaves are not Quake 2's, and their fields are unknown. */
const WgLumpType wg_sof_lumps[] = {
  { 6, "FACES" },       { 8, "LEAVES" },      { 19, "UNKNOWN_19" },
  { 20, "UNKNOWN_20" }, { 21, "UNKNOWN_21" }, { .rest = wg_quake2_lumps },
};
