/* Meshes on the CPU back end. Picking runs the same code, so it finds what either one drew. */
#pragma once

#include "render/wg-mesh.h"

/* Draws the part of MESH that is in AREA. */
void wg_cpu_mesh_draw (WgImage *target, WgRect area, const WgMesh *mesh);
/* The nearest tagged triangle at a pixel, or WG_NO_TAG. */
WgTag wg_cpu_mesh_pick (const WgMesh *mesh, int x, int y);
/* What the pixel functions make of PAINT, which has an image and pure corners, at a point of it. */
WgColour wg_cpu_mesh_sample (const WgPaint *paint, float u, float v, float level);
