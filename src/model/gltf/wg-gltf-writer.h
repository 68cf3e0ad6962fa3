/* Writes a model as binary glTF 2.0, with Y up and its base textures inside, in the model's own
 * units. A part or a marker is a node, and parts that look alike share a mesh. Hidden parts,
 * spheres, invisible materials, lightmaps and further layers are left out. */
#pragma once

#include "model/wg-model.h"
#include "model/wg-rig.h"

#include <gio/gio.h>

/* Every argument is borrowed. `rig` may be NULL. If not, it moves the first part, which must not be
 * transformed. The caller owns the result. */
GBytes *wg_model_encode_glb (const WgModel *model,
                             const WgRig *rig,
                             GCancellable *cancellable,
                             GError **error);
