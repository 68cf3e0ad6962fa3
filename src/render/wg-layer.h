/* An image on screen. The floats of its placement are turned into integers here, once, so that no
 * float decides a pixel on either back end. These are plain values, and a layer's image belongs to
 * whoever holds the layer. */
#pragma once

#include "image/wg-image.h"

#include <sys/types.h>

#include "shaders/layer-params.glsl"

typedef struct
{
  int x, y, width, height;
} WgRect;

/* Where an image's top left corner goes, and how many pixels a texel takes. */
typedef struct
{
  double x, y, zoom_x, zoom_y;
} WgPlacement;

typedef enum
{
  WG_CHANNEL_ALL,
  WG_CHANNEL_RED,
  WG_CHANNEL_GREEN,
  WG_CHANNEL_BLUE,
  WG_CHANNEL_ALPHA,
  WG_CHANNEL_INDEX,
} WgChannel;

typedef struct
{
  gboolean smooth;
  gboolean wrap; /* whether smoothing reads across the edges */
  gboolean grid;
  WgChannel channel;
  gboolean use_alpha;
  int mask_index;
  int lit_index; /* its texels take lit_colour, and the others are dimmed */
  WgColour lit_colour;
  /* What shows through, in squares of 2^checker_shift pixels. With zeros the layer is a cut-out:
   * texels that are less than half opaque leave what was drawn before. */
  WgColour backdrop[2];
  int checker_shift;
} WgLayerStyle;

#define WG_LAYER_STYLE_PLAIN ((WgLayerStyle){ .mask_index = WG_NO_INDEX, .lit_index = WG_NO_INDEX })

typedef struct
{
  WgImage *image;
  gboolean smooth;
  struct WgLayerParams params;
} WgLayer;

WgRect wg_rect_intersect (WgRect a, WgRect b);
WgRect wg_rect_unite (WgRect a, WgRect b);
WgRect wg_rect_grow (WgRect rect, int margin);
gboolean wg_rect_contains (WgRect rect, int x, int y);

/* Returns the pixels whose centres fall inside `texels`. */
WgRect wg_placement_cover (const WgPlacement *placement, WgRect texels);

/* `area` is the part of the image's cover that will be drawn. Takes ownership of `image`. */
WgLayer wg_layer_make (WgImage *image,
                       const WgPlacement *placement,
                       WgRect area,
                       const WgLayerStyle *style);
/* Gets the texel that is drawn at a pixel of that area. */
void wg_layer_find_texel (const WgLayer *layer, int x, int y, int *texel_x, int *texel_y);
