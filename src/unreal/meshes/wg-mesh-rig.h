/* The skeleton or the frames of a mesh, and its sequences, in the form in which they are exported.
 */
#pragma once

#include "model/wg-rig.h"
#include "unreal/meshes/wg-textured-mesh.h"

/* The result borrows `mesh`. It moves what is built from frame 0, or from the reference pose. */
WgRig *wg_mesh_rig_new (const WgTexturedMesh *mesh);
