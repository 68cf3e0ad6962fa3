/* What the painters work on: a surface of colour and height whose edges wrap round. Finishing it
 * lights it from the upper left, makes the image and frees the surface. */
#pragma once

#include "image/wg-image.h"
#include "sample/wg-noise.h"

/* Red, green and blue from 0 to 255, as a vector so that plain arithmetic works on it. */
typedef float WgTint __attribute__ ((vector_size (16)));

typedef struct
{
  WgTint tint;
  float z; /* in texels; holes are at 0 */
  float gloss;
  gboolean solid;
} WgSpot;

typedef struct
{
  int width;
  int height;
  WgSpot *spots;
} WgRelief;

/* `x` and `y` are a texel's middle; `u` and `v` are the same as shares of the width and height. */
typedef WgSpot (*WgSpotFunc) (float x, float y, float u, float v);

static inline WgTint
wg_tint (guint32 rgb)
{
  return (WgTint){ rgb >> 16, 255 & rgb >> 8, 255 & rgb, 0 };
}

/* Lays the colour 0xRRGGBB over `under`. `cover` is held between 0 and 1. */
static inline WgTint
wg_wash (WgTint under, guint32 rgb, float cover)
{
  return under + (wg_tint (rgb) - under) * CLAMP (cover, 0.f, 1.f);
}

WgColour wg_tint_to_colour (WgTint tint);

/* Without a `ground` the surface is all holes. */
WgRelief wg_relief_new (int width, int height, WgSpotFunc ground);
/* Places `spot` unless something higher is there. */
void wg_relief_put (WgRelief *relief, int x, int y, WgSpot spot);
/* Places a ball, of which a row makes a rod or a stem. */
void wg_relief_dab (WgRelief *relief, float x, float y, float radius, WgSpot spot);
WgImage *wg_relief_finish (WgRelief *relief);
/* All in one, for a surface that is only its ground. */
WgImage *wg_relief_paint (int width, int height, WgSpotFunc ground);
