/* One pixel of an image layer. This file compiles as C and as GLSL, and uses integers alone: GL
 * fixes those and texelFetch, and leaves floats to the driver. A colour is a uint with red in its
 * lowest byte. The includer defines PURE, LAYER, PARAM, TO_UINT and the three FETCH macros.
 * Channels are numbered as in WgChannel. */

PURE int
clamp_texel (int texel, int size)
{
  return texel < 0 ? 0 : texel >= size ? size - 1 : texel;
}

/* For the texel just past an edge, which is all that a filter asks for. */
PURE int
neighbour_texel (int texel, int size, int wrap)
{
  int wrapped = texel < 0 ? size - 1 : texel >= size ? 0 : texel;

  return wrap != 0 ? wrapped : clamp_texel (texel, size);
}

#include "blend.glsl"

PURE uint
grey (uint level)
{
  return (level & 255U) * 0x010101U | 0xFF000000U;
}

PURE uint
luma (uint colour)
{
  return ((colour & 255U) + 2U * ((colour >> 8) & 255U) + ((colour >> 16) & 255U)) >> 2;
}

PURE uint
read_texel (LAYER layer, int x, int y, int indexed)
{
  int index = indexed != 0 ? FETCH_INDEX (x, y) : -2;
  uint colour = indexed != 0 ? FETCH_PALETTE (index) : FETCH_COLOUR (x, y);

  colour = index == PARAM (mask_index) ? colour & 0x00FFFFFFU : colour;
  colour = PARAM (use_alpha) != 0 ? colour : colour | 0xFF000000U;

  uint level = PARAM (channel) == 5 ? TO_UINT (index) : colour >> (((PARAM (channel) - 1) & 3) * 8);
  colour = PARAM (channel) != 0 ? grey (level) : colour;

  uint dimmed = grey (luma (colour) * 3U >> 3);
  return PARAM (lit_index) < 0 ? colour : index == PARAM (lit_index) ? PARAM (lit_colour) : dimmed;
}

PURE uint
filter_texels (LAYER layer, int u, int v, int indexed)
{
  int shift = PARAM (shift);
  int from_u = u - (1 << (shift - 1));
  int from_v = v - (1 << (shift - 1));
  int x = PARAM (base_x) + (from_u >> shift);
  int y = PARAM (base_y) + (from_v >> shift);
  int x0 = neighbour_texel (x, PARAM (width), PARAM (wrap));
  int x1 = neighbour_texel (x + 1, PARAM (width), PARAM (wrap));
  int y0 = neighbour_texel (y, PARAM (height), PARAM (wrap));
  int y1 = neighbour_texel (y + 1, PARAM (height), PARAM (wrap));
  uint across = TO_UINT ((from_u >> (shift - 8)) & 255);
  uint down = TO_UINT ((from_v >> (shift - 8)) & 255);
  uint upper = blend (read_texel (layer, x0, y0, indexed), read_texel (layer, x1, y0, indexed), across);
  uint lower = blend (read_texel (layer, x0, y1, indexed), read_texel (layer, x1, y1, indexed), across);

  return blend (upper, lower, down);
}

/* INDEXED and FILTERED are constants, so each back end gets four specialised copies. The result is
 * opaque, or 0 for a pixel that is to be left as it is. */
PURE uint
layer_pixel (LAYER layer, int x, int y, int indexed, int filtered)
{
  int shift = PARAM (shift);
  int u = PARAM (first_x) + (x - PARAM (left)) * PARAM (step_x);
  int v = PARAM (first_y) + (y - PARAM (top)) * PARAM (step_y);
  uint colour = filtered != 0
                    ? filter_texels (layer, u, v, indexed)
                    : read_texel (layer, clamp_texel (PARAM (base_x) + (u >> shift), PARAM (width)),
                                  clamp_texel (PARAM (base_y) + (v >> shift), PARAM (height)), indexed);

  uint alpha = colour >> 24;
  int square = (((x >> PARAM (checker_shift)) ^ (y >> PARAM (checker_shift))) & 1);
  uint backdrop = square != 0 ? PARAM (backdrop_odd) : PARAM (backdrop_even);
  if (backdrop == 0U)
    return alpha < 128U ? 0U : colour | 0xFF000000U;
  colour = blend (backdrop, colour, alpha + (alpha >> 7));

  /* A grid line is the first pixel of each texel. */
  int crossed = ((u ^ (u - PARAM (step_x))) | (v ^ (v - PARAM (step_y)))) >> shift;
  uint line = blend (colour, luma (colour) > 96U ? 0U : 0xFFFFFFFFU, 64U);
  return (PARAM (grid) != 0 && crossed != 0 ? line : colour) | 0xFF000000U;
}
