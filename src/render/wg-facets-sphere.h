/* A sphere as one facet: the integer planes from which sphere-pixel.glsl intersects it. */
#pragma once

#include "render/wg-facets.h"

/* It shows the paint's image by longitude and latitude, from the pole at its second axis. */
typedef struct
{
  WgVector centre;
  WgVector axes[3]; /* of unit length, and right-handed */
  double radius;
  double repeats;  /* of the image, both ways */
  WgColour colour; /* where there is no image */
  WgVector light;  /* towards it, as long as it is strong; with the ambient light at most 1 */
  double ambient;
} WgSphere;

/* It is seen from outside only, and in perspective only. `sphere` is borrowed. */
void wg_facets_add_sphere (WgFacets *facets, const WgSphere *sphere);
