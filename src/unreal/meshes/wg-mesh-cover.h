/* A picture of a mesh, to stand for it in a gallery. */
#pragma once

#include "image/wg-texture.h"
#include "unreal/meshes/wg-unreal-mesh.h"

/* Returns a new texture, which holds the game. The mesh is read only when its pixels are asked for.
 */
WgTexture *wg_mesh_open_cover (const WgMeshSource *source);
