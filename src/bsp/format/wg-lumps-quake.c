#include "bsp/format/wg-lumps.h"

#define NODE_END " 2h:children 3h:mins 3h:maxs H:first_face>7 H:num_faces"
#define FACE_END                                                                                   \
  " H:side i:first_surfedge>13 H:num_edges H:texture_info>6 4B:styles i:light_offset>8"
#define WIDE_CLIP_NODE "i:plane>1 2i:children"
#define WIDE_NODE(bounds) "i:plane>1 2i:children " bounds " I:first_face>7 I:num_faces"
#define WIDE_LEAF(bounds)                                                                          \
  "i:contents i:visibility_offset>4 " bounds                                                       \
  " I:first_leaf_face>11 I:num_leaf_faces 4B:ambient_sound"
#define MODEL(hulls)                                                                               \
  BOX " 3f:origin i:head_node>5 " hulls "i:clip_nodes>9 i:num_leaves i:first_face>7 i:num_faces"

const WgLumpType wg_quake_lumps[] = {
  { 0, "ENTITIES", .content = WG_LUMP_ENTITIES },
  { 1, "PLANES", PLANE " i:axis" },
  { 2, "MIP_TEXTURES", .content = WG_LUMP_MIP_TEXTURES },
  { 3, "VERTICES", VECTOR },
  { 4, "VISIBILITY" },
  { 5, "NODES", "i:plane>1" NODE_END },
  { 6, "TEXTURE_INFO", "3f:s f:s_offset 3f:t f:t_offset i:mip_texture>2 i:flags" },
  { 7, "FACES", "H:plane>1" FACE_END },
  { 8, "LIGHTING", .content = WG_LUMP_LIGHT },
  { 9, "CLIP_NODES", "i:plane>1 2h:children" },
  { 10, "LEAVES",
    "i:contents i:visibility_offset>4 3h:mins 3h:maxs H:first_leaf_face>11 H:num_leaf_faces "
    "4B:ambient_sound" },
  { 11, "LEAF_FACES", "H:face>7" },
  { 12, "EDGES", "2H:vertices>3" },
  { 13, "SURFEDGES", "i:edge>~12" },
  { 14, "MODELS", MODEL ("3") },
  { 0 },
};

/* Indices are twice as wide as in Quake, and bounds are floats. */
const WgLumpType wg_bsp2_lumps[] = {
  { 5, "NODES", WIDE_NODE (BOX) },
  { 7, "FACES",
    "I:plane>1 I:side i:first_surfedge>13 I:num_edges I:texture_info>6 4B:styles "
    "i:light_offset>8" },
  { 9, "CLIP_NODES", WIDE_CLIP_NODE },
  { 10, "LEAVES", WIDE_LEAF (BOX) },
  { 11, "LEAF_FACES", "I:face>7" },
  { 12, "EDGES", "2I:vertices>3" },
  { .rest = wg_quake_lumps },
};

/* The forerunner of BSP2 still has 16-bit bounds. */
const WgLumpType wg_2psb_lumps[] = {
  { 5, "NODES", WIDE_NODE ("3h:mins 3h:maxs") },
  { 10, "LEAVES", WIDE_LEAF ("3h:mins 3h:maxs") },
  { .rest = wg_bsp2_lumps },
};

/* Hexen II has eight hulls where Quake has four. */
const WgLumpType wg_hexen2_lumps[] = { { 14, "MODELS", MODEL ("7") }, { .rest = wg_quake_lumps } };
const WgLumpType wg_hexen2_bsp2_lumps[] = { { 14, "MODELS", MODEL ("7") },
                                            { .rest = wg_bsp2_lumps } };
const WgLumpType wg_hexen2_2psb_lumps[] = { { 14, "MODELS", MODEL ("7") },
                                            { .rest = wg_2psb_lumps } };

/* The first two lumps change places, and so the links to the planes change too. */
const WgLumpType wg_blue_shift_lumps[] = {
  { 0, "PLANES", PLANE " i:axis" },
  { 1, "ENTITIES", .content = WG_LUMP_ENTITIES },
  { 5, "NODES", "i:plane>0" NODE_END },
  { 7, "FACES", "H:plane>0" FACE_END },
  { 9, "CLIP_NODES", "i:plane>0 2h:children" },
  { .rest = wg_quake_lumps },
};

const WgLumpType wg_xash_lumps[] = { { 9, "CLIP_NODES", WIDE_CLIP_NODE },
                                     { .rest = wg_quake_lumps } };
