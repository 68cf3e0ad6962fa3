/* What a scene's objects are painted with. */
#pragma once

#include "render/wg-facets.h"
#include "scenes/wg-scene-space.h"

/* For a face of OBJECT: its texture, or no image where its flat colour shows. With CHECKER,
 * whatever can wear a texture wears the UV checker. The image is borrowed from the scene. */
WgPaint wg_scene_paint_face (const WgScene *scene,
                             const WgNovaObject *object,
                             int face,
                             gboolean checker);
/* The surface's own colour where a ray hits it, as Nova has it. LEVEL counts only with mips. */
WgColour wg_scene_paint_hit (const WgPaint *paint,
                             const WgNovaObject *object,
                             const WgHit *hit,
                             double level);
/* Lettered from A across and numbered from 1 down, so that flips and turns show. Static. */
WgAsset *wg_scene_paint_get_checker (void);
