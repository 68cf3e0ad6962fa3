#include "bsp/format/wg-lumps.h"

#define FACE_START                                                                                 \
  "i:texture>1 i:effect>12 i:type i:first_vertex>10 i:num_vertices i:first_index>11 i:num_indices"
#define FACE_END                                                                                   \
  "2i:lightmap_width,lightmap_height 3f:lightmap_origin 3f:lightmap_s 3f:lightmap_t 3f:normal "    \
  "2i:patch_size"

const WgLumpType wg_quake3_lumps[] = {
  { 0, "ENTITIES", .content = WG_LUMP_ENTITIES },
  { 1, "TEXTURES", "64s:name i:flags i:contents", .content = WG_LUMP_MATERIALS },
  { 2, "PLANES", PLANE },
  { 3, "NODES", "i:plane>2 2i:children 3i:mins 3i:maxs" },
  { 4, "LEAVES",
    "i:cluster i:area 3i:mins 3i:maxs i:first_leaf_face>5 i:num_leaf_faces i:first_leaf_brush>6 "
    "i:num_leaf_brushes" },
  { 5, "LEAF_FACES", "i:face>13" },
  { 6, "LEAF_BRUSHES", "i:brush>8" },
  { 7, "MODELS", BOX " i:first_face>13 i:num_faces i:first_brush>8 i:num_brushes" },
  { 8, "BRUSHES", "i:first_side>9 i:num_sides i:texture>1" },
  { 9, "BRUSH_SIDES", "i:plane>2 i:texture>1" },
  { 10, "VERTICES", "3f:position 2f:u,v 2f:lightmap_u,lightmap_v 3f:normal " COLOUR },
  { 11, "INDICES", "i:vertex_of_face" },
  { 12, "EFFECTS", "64s:name i:brush>8 i:visible_side" },
  { 13, "FACES", FACE_START " i:lightmap>14 2i:lightmap_x,lightmap_y " FACE_END },
  { 14, "LIGHTMAPS", "49152r:texels", .content = WG_LUMP_LIGHT },
  { 15, "LIGHT_GRID", "3B:ambient 3B:directional 2B:direction" },
  { 16, "VISIBILITY" },
  { 0 },
};

const WgLumpType wg_quake_live_lumps[] = {
  { 17, "ADVERTISEMENTS", "i:cell 3f:normal 12f:corners 64s:model" },
  { .rest = wg_quake3_lumps },
};

/* Jedi Outcast, Jedi Academy and Soldier of Fortune II light everything in four styles. */
const WgLumpType wg_raven_lumps[] = {
  { 9, "BRUSH_SIDES", "i:plane>2 i:texture>1 i:face>13" },
  { 10, "VERTICES", "3f:position 2f:u,v 8f:lightmap_uvs 3f:normal 16B:colours" },
  { 13, "FACES",
    FACE_START " 4B:lightmap_styles 4B:vertex_styles 4i:lightmaps>14 4i:lightmap_x "
               "4i:lightmap_y " FACE_END },
  { 15, "LIGHT_GRID", "12B:ambient 12B:directional 4B:styles 2B:direction" },
  { 17, "LIGHT_ARRAY", "H:light>15" },
  { .rest = wg_quake3_lumps },
};

const WgLumpType wg_qfusion_lumps[] = {
  { 14, "LIGHTMAPS", "786432r:texels", .content = WG_LUMP_LIGHT },
  { .rest = wg_raven_lumps },
};
