/* The views of a mesh: in 3D, and as the layout of one slot's triangles over its texture. The
 * subject of both is a WgMeshViewSettings, which borrows what it names. */
#pragma once

#include "render/view/wg-view.h"
#include "unreal/meshes/wg-textured-mesh.h"

/* The `y` of a spot is a triangle in the first, and a bone in the second. */
enum
{
  WG_MESH_PANEL_MODEL,
  WG_MESH_PANEL_BONES,
  WG_MESH_PANEL_LAYOUT,
};

typedef struct
{
  WgTexturedMesh *mesh;
  WgAnimationFrame *animation; /* of its textures; may be NULL */
  int sequence;                /* or -1 */
  double phase;
  WgBox frame; /* what the picture is fitted to */
  gboolean is_unlit;
  gboolean shows_wireframe;
  gboolean shows_bones;
  gboolean shows_weapon;
  int selected; /* a stored triangle, or WG_NO_FACE */
  int slot;     /* that the layout shows */
} WgMeshViewSettings;

extern const WgView wg_mesh_view, wg_mesh_layout_view;

/* Returns settings for frame 0 or the reference pose, with no overlay and nothing selected. */
WgMeshViewSettings wg_mesh_view_make_settings (WgTexturedMesh *mesh);
/* Also fits the picture to all that the sequence sweeps through. */
void wg_mesh_view_set_sequence (WgMeshViewSettings *view, int sequence);
/* Returns whether it has a weapon triangle, or a bone that holds the weapon. */
gboolean wg_mesh_view_has_weapon (const WgMeshViewSettings *view);
/* Returns NULL unless `number` is one of the stored triangles. */
const WgUeTriangle *wg_mesh_view_get_triangle (const WgMeshViewSettings *view, int number);
/* Adds what there is to say of a triangle to a probe line. */
void wg_mesh_view_probe_triangle (const WgMeshViewSettings *view, int number, GStrvBuilder *line);

/* Returns the triangle at a spot of the layout, or WG_NO_FACE. Where several lie on top of each
 * other, it is the next after `after`. `count` gets how many they are, and may be NULL. */
int wg_mesh_layout_find (const WgMeshViewSettings *view, WgSpot spot, int after, guint *count);
/* Returns the spot of the layout at the middle of a triangle. */
WgSpot wg_mesh_layout_locate (const WgUeTriangle *triangle);
