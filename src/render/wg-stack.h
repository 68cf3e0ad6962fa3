/* The layers of one surface seen face-on, over some polygons. Coordinates and outlines are turned
 * into integers here, once, so both back ends draw the same pixels. A stack holds its images, and
 * belongs to its maker until it is given to a drawing. */
#pragma once

#include "render/wg-layer.h"

typedef struct WgStackLayer WgStackLayer;
#include "shaders/stack-params.glsl"

typedef struct
{
  struct WgStackParams params;
  WgImage *images[STACK_LAYERS]; /* RGBA; NULL for a layer that is not drawn */
  GArray *spans;                 /* WgRect, each one pixel high */
} WgStack;

/* A coordinate over the screen: its value at the corner of pixel (0, 0), and its change a pixel. */
typedef struct
{
  double first, across, down;
} WgGradient;

WgStack *wg_stack_new (void);
void wg_stack_free (WgStack *stack);
/* `s` and `t` count repeats, or for the light, texels. */
void wg_stack_set_layer (WgStack *stack,
                         int layer,
                         WgImage *image,
                         WgGradient s,
                         WgGradient t,
                         int strength,
                         gboolean smooth);
/* Covers the pixels of `clip` whose centres are inside a convex polygon. */
void wg_stack_add_polygon (WgStack *stack, const double (*corners)[2], int n_corners, WgRect clip);
/* Returns the colour of a layer's grid. */
WgColour wg_stack_get_layer_colour (int layer);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WgStack, wg_stack_free)
