/* Enlarges smoothly, with a cubic filter. Each of four channels is taken by itself. */
#pragma once

#include "image/wg-image.h"

typedef float WgFloats __attribute__ ((vector_size (16)));

typedef enum
{
  WG_ENLARGE_WRAP_X = 1 << 0,
  WG_ENLARGE_WRAP_Y = 1 << 1,
  /* A B-spline has no ripples, but misses the values. Otherwise it is Catmull and Rom's curve. */
  WG_ENLARGE_B_SPLINE = 1 << 2,
} WgEnlargeFlags;

typedef struct _WgEnlarger WgEnlarger;

/* `values` is `width` × `height`, and is borrowed for as long as the enlarger lives. */
WgEnlarger *wg_enlarger_new (const WgFloats *values,
                             int width,
                             int height,
                             int new_width,
                             int new_height,
                             WgEnlargeFlags flags);
void wg_enlarger_free (WgEnlarger *enlarger);
/* The row is valid until the next is asked for. */
const WgFloats *wg_enlarger_get_row (WgEnlarger *enlarger, int y);

/* Returns a new RGBA image from a borrowed one. */
WgImage *wg_enlarge (const WgImage *image, int width, int height, WgEnlargeFlags flags);

static inline WgFloats
wg_floats_from_colour (WgColour colour)
{
  return (WgFloats){ (float) WG_RED (colour), (float) WG_GREEN (colour), (float) WG_BLUE (colour),
                     (float) WG_ALPHA (colour) };
}

/* Rounds, and keeps each channel within 0 and 255. */
static inline WgColour
wg_floats_to_colour (WgFloats floats)
{
  typedef gint32 Ints __attribute__ ((vector_size (16)));
  Ints ints = __builtin_convertvector(floats + 0.5F, Ints);

  ints = ((ints & (ints > 0)) | (ints > 255)) & 255;
  return WG_RGBA (ints[0], ints[1], ints[2], ints[3]);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WgEnlarger, wg_enlarger_free)
