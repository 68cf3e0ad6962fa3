/* Putting a water body's vertices, indices and centres together as triangles and tiles. */
#pragma once

#include "bsp/water/wg-water-bodies.h"

/* Fills in the grid, triangles and tiles of a body that has its record and vertices. `centres`, of
 * WgWaterPoint, and `indices`, of guint16, are borrowed. */
void wg_water_body_make_tiles (WgWaterBody *body, GArray *centres, GArray *indices);
/* Whether its numbers can be drawn. No triangle is made with a point for which they cannot. */
gboolean wg_water_point_is_usable (const WgWaterPoint *point);
