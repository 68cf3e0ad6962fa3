/* A scene's objects as the parts and materials of a model, by Nova's rules. */
#pragma once

#include "model/wg-model.h"
#include "scenes/wg-scene-space.h"

/* Returns the material of one face: its texture, or else its flat colour. With `checker`, whatever
 * can have a texture has the UV checker. The material borrows its images from the scene. */
WgMaterial wg_scene_get_material (const WgScene *scene,
                                  const WgNovaObject *object,
                                  int face,
                                  gboolean checker);
/* Adds `part`, which is the object's, with a material for each face. */
void wg_scene_add_part (WgModel *model,
                        const WgScene *scene,
                        const WgNovaObject *object,
                        const WgPart *part,
                        gboolean checker,
                        WgBlend blend);
/* Returns such a material's own colour at `uv`, as Nova has it. `level` counts only with mips. */
WgColour wg_scene_sample_material (const WgMaterial *material, const double uv[2], double level);
/* It is lettered from A across and numbered from 1 down, so that flips and turns show. It is
 * borrowed, and lasts as long as the program. */
WgAsset *wg_scene_get_checker (void);
