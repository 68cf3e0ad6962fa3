#include "formats/bsp/wg-lumps.h"

const WgLumpType wg_quake_lumps[] = {
  { 0, "ENTITIES", .content = WG_LUMP_ENTITIES },
  { 1, "PLANES", PLANE " i:axis" },
  { 2, "MIP_TEXTURES", .content = WG_LUMP_MIP_TEXTURES },
  { 3, "VERTICES", VECTOR },
  { 4, "VISIBILITY" },
  { 5, "NODES", "i:plane>1 2h:children 3h:mins 3h:maxs H:first_face>7 H:num_faces" },
  { 6, "TEXTURE_INFO", "3f:s f:s_offset 3f:t f:t_offset i:mip_texture>2 i:flags" },
  { 7, "FACES",
    "H:plane>1 H:side i:first_surfedge>13 H:num_edges H:texture_info>6 4B:styles "
    "i:light_offset>8" },
  { 8, "LIGHTING" },
  { 9, "CLIP_NODES", "i:plane>1 2h:children" },
  { 10, "LEAVES",
    "i:contents i:visibility_offset>4 3h:mins 3h:maxs H:first_leaf_face>11 H:num_leaf_faces "
    "4B:ambient_sound" },
  { 11, "LEAF_FACES", "H:face>7" },
  { 12, "EDGES", "2H:vertices>3" },
  { 13, "SURFEDGES", "i:edge>~12" },
  { 14, "MODELS",
    BOX " 3f:origin i:head_node>5 3i:clip_nodes>9 i:num_leaves i:first_face>7 i:num_faces" },
  { 0 },
};

/* Indices are twice as wide as in Quake, and bounds are floats. */
const WgLumpType wg_bsp2_lumps[] = {
  { 0, "ENTITIES", .content = WG_LUMP_ENTITIES },
  { 1, "PLANES", PLANE " i:axis" },
  { 2, "MIP_TEXTURES", .content = WG_LUMP_MIP_TEXTURES },
  { 3, "VERTICES", VECTOR },
  { 4, "VISIBILITY" },
  { 5, "NODES", "i:plane>1 2i:children 3f:mins 3f:maxs I:first_face>7 I:num_faces" },
  { 6, "TEXTURE_INFO", "3f:s f:s_offset 3f:t f:t_offset i:mip_texture>2 i:flags" },
  { 7, "FACES",
    "I:plane>1 I:side i:first_surfedge>13 I:num_edges I:texture_info>6 4B:styles "
    "i:light_offset>8" },
  { 8, "LIGHTING" },
  { 9, "CLIP_NODES", "i:plane>1 2i:children" },
  { 10, "LEAVES",
    "i:contents i:visibility_offset>4 3f:mins 3f:maxs I:first_leaf_face>11 I:num_leaf_faces "
    "4B:ambient_sound" },
  { 11, "LEAF_FACES", "I:face>7" },
  { 12, "EDGES", "2I:vertices>3" },
  { 13, "SURFEDGES", "i:edge>~12" },
  { 14, "MODELS",
    BOX " 3f:origin i:head_node>5 3i:clip_nodes>9 i:num_leaves i:first_face>7 i:num_faces" },
  { 0 },
};

const WgLumpType wg_quake2_lumps[] = {
  { 0, "ENTITIES", .content = WG_LUMP_ENTITIES },
  { 1, "PLANES", PLANE " i:axis" },
  { 2, "VERTICES", VECTOR },
  { 3, "VISIBILITY" },
  { 4, "NODES", "i:plane>1 2i:children 3h:mins 3h:maxs H:first_face>6 H:num_faces" },
  { 5, "TEXTURE_INFO", "3f:s f:s_offset 3f:t f:t_offset i:flags i:value 32s:name i:next_frame>5",
    .content = WG_LUMP_MATERIAL_USES },
  { 6, "FACES",
    "H:plane>1 H:side i:first_surfedge>12 H:num_edges H:texture_info>5 4B:styles "
    "i:light_offset>7" },
  { 7, "LIGHTING" },
  { 8, "LEAVES",
    "i:contents h:cluster h:area>17 3h:mins 3h:maxs H:first_leaf_face>9 H:num_leaf_faces "
    "H:first_leaf_brush>10 H:num_leaf_brushes" },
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
  { 13, "FACES",
    "i:texture>1 i:effect>12 i:type i:first_vertex>10 i:num_vertices i:first_index>11 "
    "i:num_indices i:lightmap>14 2i:lightmap_x,lightmap_y 2i:lightmap_width,lightmap_height "
    "3f:lightmap_origin 3f:lightmap_s 3f:lightmap_t 3f:normal 2i:patch_size" },
  { 14, "LIGHTMAPS", "49152r:texels" },
  { 15, "LIGHT_GRID", "3B:ambient 3B:directional 2B:direction" },
  { 16, "VISIBILITY" },
  { 0 },
};
