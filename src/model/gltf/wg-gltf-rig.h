/* The skin and the animations of a glTF file. Only the files of this folder use it. */
#pragma once

#include "model/gltf/wg-gltf-file.h"
#include "model/wg-rig.h"

/* Adds the joints and weights of the listed vertices, and names them among `attributes`. */
void wg_gltf_add_weights (WgGltfFile *file,
                          const WgRig *rig,
                          const GArray *vertices,
                          GString *attributes);
/* Adds the node that shows mesh number `mesh`, with the rig's skeleton and its animations. */
void wg_gltf_add_rigged_node (WgGltfFile *file, const WgRig *rig, const char *name, int mesh);
