/* The materials of a glTF file, and their pictures. Only the files of this folder use it. It
 * borrows the file, and the materials that it is asked for. */
#pragma once

#include "model/gltf/wg-gltf-file.h"
#include "model/wg-material.h"

typedef struct _WgGltfMaterials WgGltfMaterials;

WgGltfMaterials *wg_gltf_materials_new (WgGltfFile *file);
void wg_gltf_materials_free (WgGltfMaterials *self);

/* Returns its number in the file, which materials that come out alike share. */
int wg_gltf_materials_add (WgGltfMaterials *self, const WgMaterial *material, gboolean has_uv);
/* Encodes the pictures, on every core. Call it once, after the last material. */
void wg_gltf_materials_finish (WgGltfMaterials *self);

/* Colours are stored as they are shown, and glTF wants them in linear light. */
void wg_gltf_convert_colour (WgColour colour, float result[4]);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WgGltfMaterials, wg_gltf_materials_free)
