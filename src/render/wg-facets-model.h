/* Draws a model as facets, which both back ends show to the same pixels. This is for models that
 * are small enough to be projected anew for each picture; a whole level is drawn as a world.
 * Facets have a material's base layer only, and of the blend modes only alpha. */
#pragma once

#include "render/wg-facets.h"

typedef struct
{
  WgVector light;        /* towards it, of unit length */
  double ambient;        /* how bright a surface that faces away from it is; 1 is unlit */
  gboolean stores_alpha; /* the picture gets the alpha of the materials that do not blend */
} WgShading;

#define WG_UNLIT ((WgShading){ .ambient = 1 })

/* The parts are drawn in their order, so those that blend should come last, from far to near.
 * Both arguments are borrowed. */
void wg_facets_add_model (WgFacets *facets, const WgModel *model, const WgShading *shading);

/* The result borrows the material's image. */
WgPaint wg_paint_for_material (const WgMaterial *material);
/* Returns the mip level for a ray cone: from the angle of a pixel, the distance, the cosine of the
 * angle to the normal, and the texels across a unit. It may lie outside the levels that there are.
 */
double wg_mip_choose (double spread, double distance, double cosine, double texels_across);
