/* A mesh by itself, with a skin in each of its texture slots, ready to be shown or exported. It is
 * reference-counted, owns all that it names, and never changes. */
#pragma once

#include "unreal/levels/wg-unreal-materials.h"
#include "unreal/meshes/wg-mesh-faces.h"
#include "unreal/meshes/wg-skin.h"

typedef struct
{
  int number;
  guint n_triangles;
  WgSkin skin;
  gboolean is_chosen; /* by the user, in place of the mesh's own */
} WgMeshSlot;

typedef struct
{
  WgUnrealMesh *mesh;
  WgMeshFaces *faces;
  WgUnrealMaterials *materials;
  GArray *slots; /* a WgMeshSlot for each that a face uses, in order */
} WgTexturedMesh;

/* It may block. `skins` may be NULL, and otherwise gives slots other textures, as in
 * "0=Package.Name,2=picture.png,3=file.wad#name". A texture of the mesh's own that cannot be had is
 * added to `warnings`, which may be NULL. */
WgTexturedMesh *wg_textured_mesh_load (const WgMeshSource *source,
                                       const char *skins,
                                       WgProblems *warnings,
                                       GCancellable *cancellable,
                                       GError **error);
WgTexturedMesh *wg_textured_mesh_ref (WgTexturedMesh *mesh);
void wg_textured_mesh_unref (WgTexturedMesh *mesh);

/* Returns NULL if no face uses it. */
const WgMeshSlot *wg_textured_mesh_get_slot (const WgTexturedMesh *mesh, int number);
/* Returns a new model whose one part shows `shape`, which was built from the mesh's faces.
 * `animation` may be NULL. */
WgModel *wg_textured_mesh_make_model (const WgTexturedMesh *mesh,
                                      WgMesh *shape,
                                      const WgAnimationFrame *animation);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WgTexturedMesh, wg_textured_mesh_unref)
