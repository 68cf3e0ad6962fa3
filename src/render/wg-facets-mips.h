/* Mipmapped triangles as facets. A mip level does not vary linearly over the screen, and a
 * logarithm in the pixel function would be slow. So a facet's box is cut into tiles, each small
 * enough for a plane to approximate the level. */
#pragma once

#include "render/wg-facets.h"

/* Returns the mip level at a point of the screen, which may be outside the triangle. */
typedef double (*WgMipFunc) (double x, double y, gconstpointer data);

/* The current paint must have mips. `data` is borrowed for the length of the call. */
void wg_facets_add_mipmapped_triangle (WgFacets *facets,
                                       const WgFacetVertex corners[3],
                                       WgMipFunc level,
                                       gconstpointer data);
