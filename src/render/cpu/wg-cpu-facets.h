/* Facets on the CPU back end. Every argument is borrowed. */
#pragma once

#include "render/wg-facets.h"

/* Draws the part of `facets` that is in `area`. */
void wg_cpu_facets_draw (WgImage *target, WgRect area, const WgFacets *facets);
/* Returns what the pixel functions make of a point of `paint`, which must have an image and pure
 * corners. */
WgColour wg_cpu_facets_sample (const WgPaint *paint, float u, float v, float level);
