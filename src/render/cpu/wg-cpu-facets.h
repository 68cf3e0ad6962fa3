/* Meshes on the CPU back end. Picking runs the same code, so it finds what either one drew. */
#pragma once

#include "render/wg-facets.h"

/* Draws the part of MESH that is in AREA. */
void wg_cpu_facets_draw (WgImage *target, WgRect area, const WgFacets *facets);
/* The nearest tagged triangle at a pixel, or WG_NO_TAG. */
WgTag wg_cpu_facets_pick (const WgFacets *facets, int x, int y);
/* What the pixel functions make of PAINT, which has an image and pure corners, at a point of it. */
WgColour wg_cpu_facets_sample (const WgPaint *paint, float u, float v, float level);
