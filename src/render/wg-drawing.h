/* What to draw, as plain data: shapes in painting order, in device pixels with row 0 at the top.
 * Both back ends draw the same description to the same pixels. A drawing owns its shapes and holds
 * their images. */
#pragma once

#include "render/wg-facets.h"
#include "render/wg-stack.h"
#include "render/wg-world.h"

typedef enum
{
  WG_SHAPE_RECTANGLE,
  WG_SHAPE_LAYER,
  WG_SHAPE_FACETS,
  WG_SHAPE_STACK,
  WG_SHAPE_WORLD,
} WgShapeKind;

typedef struct
{
  WgShapeKind kind;
  WgRect area; /* never empty, and inside the drawing */
  union
  {
    WgColour colour;
    WgLayer layer;
    WgFacets *facets;
    WgStack *stack;
    WgWorld *world;
  };
} WgShape;

typedef struct
{
  int width;
  int height;
  WgColour background;
  GArray *shapes;
} WgDrawing;

WgDrawing *wg_drawing_new (int width, int height, WgColour background);
void wg_drawing_free (WgDrawing *drawing);

/* `clip` may be NULL. Colours are drawn opaque. */
void wg_drawing_add_rectangle (WgDrawing *drawing,
                               WgRect area,
                               const WgRect *clip,
                               WgColour colour);
/* Draws a frame of `thickness` around the outside of `area`. */
void wg_drawing_add_outline (
    WgDrawing *drawing, WgRect area, int thickness, const WgRect *clip, WgColour colour);
/* Returns the shape, valid until the next is added, or NULL if none of it is visible. */
const WgShape *wg_drawing_add_image (WgDrawing *drawing,
                                     WgImage *image,
                                     const WgPlacement *placement,
                                     const WgRect *clip,
                                     const WgLayerStyle *style);

/* Takes ownership of `facets`. Returns FALSE if none of them is visible. */
gboolean wg_drawing_add_facets (WgDrawing *drawing, WgFacets *facets);

/* Takes ownership of `stack`, whose spans must be inside the drawing. Returns the box round them.
 */
WgRect wg_drawing_add_stack (WgDrawing *drawing, WgStack *stack);
/* Takes ownership of `world`, whose area must be inside the drawing. */
void wg_drawing_add_world (WgDrawing *drawing, WgWorld *world);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WgDrawing, wg_drawing_free)
