#include "bsp/format/wg-lumps.h"

#define FACE                                                                                       \
  "H:plane>1 B:side B:on_node i:first_surfedge>13 h:num_edges h:texture_info>6 h:displacement>26 " \
  "h:fog_volume 4B:styles i:light_offset f:area 2i:lightmap_mins 2i:lightmap_size "                \
  "i:original_face>27 2H:primitives I:smoothing"
#define LEAF                                                                                       \
  "i:contents h:cluster H:area_and_flags 3h:mins 3h:maxs H:first_leaf_face>16 H:num_leaf_faces "   \
  "H:first_leaf_brush>17 H:num_leaf_brushes h:water_data>36"
#define BRUSH_SIDE "H:plane>1 h:texture_info>6 h:displacement"
#define WORLD_LIGHT "v0 88|v1 100"
#define BLOODLINES_FACE                                                                            \
  "32r:average_light H:plane>1 B:side B:on_node i:first_surfedge>13 h:num_edges "                  \
  "h:texture_info>6 h:displacement>26 h:fog_volume 8B:styles 8B:day_styles 8B:night_styles "       \
  "i:light_offset f:area 2i:lightmap_mins 2i:lightmap_size i:original_face>27 I:smoothing"
#define WIDE_FACE(more)                                                                            \
  "I:plane>1 B:side B:on_node h:unknown i:first_surfedge>13 i:num_edges i:texture_info>6 "         \
  "i:displacement>26 i:fog_volume " more "4B:styles i:light_offset f:area 2i:lightmap_mins "       \
  "2i:lightmap_size i:original_face>27 2I:primitives I:smoothing"
#define VINDICTUS_FACES "v1 " WIDE_FACE ("") "|v2 " WIDE_FACE ("i:unknown_2 ")

const WgLumpType wg_source_lumps[] = {
  { 0, "ENTITIES", .content = WG_LUMP_ENTITIES },
  { 1, "PLANES", PLANE " i:axis" },
  { 2, "TEXTURE_DATA", NAMED_TEXTURE " 2i:view_size", .content = WG_LUMP_MATERIALS },
  { 3, "VERTICES", VECTOR },
  { 4, "VISIBILITY" },
  { 5, "NODES",
    "v0 i:plane>1 2i:children 3h:mins 3h:maxs H:first_face>7 H:num_faces h:area>20 2x|v1 48" },
  { 6, "TEXTURE_INFO", "4f:s 4f:t 4f:lightmap_s 4f:lightmap_t i:flags i:texture_data>2" },
  { 7, "FACES", "v1 " FACE "|v2 " WIDE_FACE ("") },
  { 8, "LIGHTING", .content = WG_LUMP_LIGHT },
  { 9, "OCCLUSION" },
  { 10, "LEAVES", "v0 " LEAF " 24r:ambient_light 2x|v1 " LEAF " 2x|v2 56" },
  { 11, "FACE_IDS", "v0 H:id|v1 I:id" },
  { 12, "EDGES", "v0 2H:vertices>3|v1 2I:vertices>3" },
  { 13, "SURFEDGES", "i:edge>~12" },
  { 14, "MODELS", BOX " 3f:origin i:node>5 i:first_face>7 i:num_faces" },
  { 15, "WORLD_LIGHTS", WORLD_LIGHT },
  { 16, "LEAF_FACES", "v0 H:face>7|v1 I:face>7" },
  { 17, "LEAF_BRUSHES", "v0 H:brush>18|v1 I:brush>18" },
  { 18, "BRUSHES", "i:first_side>19 i:num_sides i:contents" },
  { 19, "BRUSH_SIDES", "v0 " BRUSH_SIDE " h:bevel", 0, 20 },
  { 19, "BRUSH_SIDES", "v0 " BRUSH_SIDE " B:bevel B:thin|v1 16" },
  { 20, "AREAS", "i:num_portals i:first_portal>21" },
  { 21, "AREA_PORTALS", "v0 12|v1 20" },
  { 22, "PORTALS", NULL, 0, 19 },
  { 22, "FACE_BRUSHES", NULL, 21, 0 },
  { 23, "CLUSTERS", NULL, 0, 19 },
  { 23, "FACE_BRUSH_LIST", NULL, 21, 0 },
  { 24, "PORTAL_VERTICES", NULL, 0, 19 },
  { 25, "CLUSTER_PORTALS", NULL, 0, 19 },
  { 26, "DISPLACEMENT_INFO",
    "v0 3f:start i:first_vertex>33 i:first_triangle>48 i:power i:min_tessellation "
    "f:smoothing_angle "
    "i:contents H:face>7 2x i:lightmap_alpha_start i:lightmap_sample_start 88r:neighbours "
    "40r:allowed_vertices"
    "|v1 3f:start i:first_vertex>33 i:first_triangle>48 i:power 208r:unknown" },
  { 27, "ORIGINAL_FACES", FACE, 0, 24 },
  { 27, "ORIGINAL_FACES", "v2 " WIDE_FACE ("") },
  { 28, "PHYSICS_DISPLACEMENT" },
  { 29, "PHYSICS_COLLIDE" },
  { 30, "VERTEX_NORMALS", VECTOR },
  { 31, "VERTEX_NORMAL_INDICES", "v0 H:normal>30|v1 I:normal>30" },
  { 32, "DISPLACEMENT_LIGHTMAP_ALPHAS" },
  { 33, "DISPLACEMENT_VERTICES", "3f:direction f:distance f:blend" },
  { 34, "DISPLACEMENT_LIGHTMAP_SAMPLE_POSITIONS" },
  { 35, "GAME_LUMP", .content = WG_LUMP_GAME },
  { 36, "LEAF_WATER_DATA", "v0 f:surface_z f:lowest_z h:texture_info>6 2x|v1 12" },
  { 37, "PRIMITIVES", "v0 10|v1 20" },
  { 38, "PRIMITIVE_VERTICES", VECTOR },
  { 39, "PRIMITIVE_INDICES", "2" },
  { 40, "PAKFILE", .content = WG_LUMP_PAKFILE },
  { 41, "CLIP_PORTAL_VERTICES", VECTOR },
  { 42, "CUBEMAPS", CUBEMAP },
  { 43, "TEXTURE_DATA_STRING_DATA", .content = WG_LUMP_STRINGS },
  { 44, "TEXTURE_DATA_STRING_TABLE", "i:name>43" },
  { 45, "OVERLAYS", "v0 352|v1 356" },
  { 46, "LEAF_MIN_DIST_TO_WATER" },
  { 47, "FACE_MACRO_TEXTURE_INFO", "2" },
  { 48, "DISPLACEMENT_TRIANGLES", "2" },
  { 49, "PROP_BLOB", NULL, 21, 0 },
  { 49, "PHYSICS_COLLIDE_SURFACE" },
  { 50, "WATER_OVERLAYS", "v0 1120|v1 1124" },
  { 51, "LEAF_AMBIENT_INDEX_HDR", "v0 4|v1 8" },
  { 52, "LEAF_AMBIENT_INDEX", "v0 4|v1 8" },
  { 53, "LIGHTING_HDR", .content = WG_LUMP_LIGHT },
  { 54, "WORLD_LIGHTS_HDR", WORLD_LIGHT },
  { 55, "LEAF_AMBIENT_LIGHTING_HDR" },
  { 56, "LEAF_AMBIENT_LIGHTING" },
  { 57, "XZIP_PAKFILE" },
  { 58, "FACES_HDR", "v1 " FACE "|v2 " WIDE_FACE ("") },
  { 59, "MAP_FLAGS" },
  { 60, "OVERLAY_FADES", "8" },
  { 61, "OVERLAY_SYSTEM_LEVELS", NULL, 21, 0 },
  { 62, "PHYSICS_LEVEL" },
  { 63, "DISPLACEMENT_MULTIBLEND", NULL, 21, 0 },
  { 0 },
};

const WgLumpType wg_left4dead2_lumps[] = {
  { 19, "BRUSH_SIDES", BRUSH_SIDE " h:bevel" },
  { 22, "PROP_COLLISION" },
  { 23, "PROP_HULLS" },
  { 24, "PROP_HULL_VERTS" },
  { 25, "PROP_HULL_TRIS" },
  { .rest = wg_source_lumps },
};

const WgLumpType wg_bloodlines_lumps[] = {
  { 7, "FACES", BLOODLINES_FACE },
  { 10, "LEAVES", LEAF " 2x" },
  { 27, "ORIGINAL_FACES", BLOODLINES_FACE },
  { .rest = wg_source_lumps },
};

const WgLumpType wg_dark_messiah_lumps[] = {
  { 6, "TEXTURE_INFO",
    "4f:s 4f:t 4f:lightmap_s 4f:lightmap_t 24r:unknown i:flags i:texture_data>2" },
  { 14, "MODELS", BOX " 3f:origin i:unknown i:node>5 i:first_face>7 i:num_faces" },
  { 15, "WORLD_LIGHTS" },
  { 54, "WORLD_LIGHTS_HDR" },
  { .rest = wg_source_lumps },
};

/* It widens the 16-bit fields, and leaves the lumps' versions as they were. A lump that has such
 * fields in Source, and whose form here is unpublished, gets no layout. */
const WgLumpType wg_vindictus_lumps[] = {
  { 5, "NODES", "i:plane>1 2i:children 3i:mins 3i:maxs i:first_face>7 i:num_faces 4x" },
  { 7, "FACES", VINDICTUS_FACES },
  { 10, "LEAVES",
    "v1 i:contents i:cluster i:flags 3i:mins 3i:maxs I:first_leaf_face>16 I:num_leaf_faces "
    "I:first_leaf_brush>17 I:num_leaf_brushes i:water_data" },
  { 11, "FACE_IDS" },
  { 12, "EDGES", "2I:vertices>3" },
  { 16, "LEAF_FACES", "I:face>7" },
  { 17, "LEAF_BRUSHES", "I:brush>18" },
  { 19, "BRUSH_SIDES", "I:plane>1 i:texture_info>6 i:displacement i:bevel" },
  { 21, "AREA_PORTALS", "20" },
  { 26, "DISPLACEMENT_INFO", "232" },
  { 27, "ORIGINAL_FACES", "v0 " WIDE_FACE ("") "|" VINDICTUS_FACES },
  { 31, "VERTEX_NORMAL_INDICES" },
  { 37, "PRIMITIVES" },
  { 39, "PRIMITIVE_INDICES" },
  { 45, "OVERLAYS", "356" },
  { 47, "FACE_MACRO_TEXTURE_INFO" },
  { 50, "WATER_OVERLAYS" },
  { 51, "LEAF_AMBIENT_INDEX_HDR" },
  { 52, "LEAF_AMBIENT_INDEX" },
  { 58, "FACES_HDR", VINDICTUS_FACES },
  { .rest = wg_source_lumps },
};
