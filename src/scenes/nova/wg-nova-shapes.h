/* The meshes of Nova's own shapes. In these, and in those that are read from OBJ files, each
 * triangle has three vertices of its own, and its face is also the number of its material. */
#pragma once

#include "model/wg-mesh.h"
#include "scenes/nova/wg-nova-world.h"

/* The mesh is borrowed, and lasts as long as the program. It is NULL for a sphere and for an object
 * that names a mesh. Lights and cameras get a small marker. */
WgMesh *wg_nova_shape_get_mesh (const WgNovaObject *object);
/* Returns how many faces an object of this type has. */
int wg_nova_shape_count_faces (WgNovaType type);

/* Gives all `count` corners the normal of the first three. */
void wg_nova_flatten (WgVertex *corners, guint count);
