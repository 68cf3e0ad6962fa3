/* One pixel of a surface seen face-on: the engine's passes, each clamped and rounded to bytes. Like
 * layer-pixel.glsl it compiles as C and as GLSL. The includer defines PURE, STACK, PARAM, TO_UINT,
 * TO_INT, FETCH, and TRACE, which is told of each sample and of the frame buffer after it. */

#define NEUTRAL 0xFF808080U

PURE int
wrap_texel (int texel, int size, int layer)
{
  int clamped = texel < 0 ? 0 : texel >= size ? size - 1 : texel;

  return layer == STACK_LIGHT ? clamped : texel < 0 ? size - 1 : texel >= size ? 0 : texel;
}

/* To 256ths of a texel. */
PURE int
locate (uint coordinate, int size, int layer)
{
  uint side = TO_UINT (size);

  if (layer == STACK_LIGHT)
    return TO_INT (coordinate) >> 8;
  return TO_INT (((coordinate >> 16) * side + (((coordinate & 0xFFFFU) * side) >> 16)) >> 8);
}

#include "blend.glsl"

PURE uint
sample_layer (STACK stack, int layer, uint x, uint y)
{
  int width = PARAM (layers[layer].width);
  int height = PARAM (layers[layer].height);
  int u = locate (PARAM (layers[layer].s) + x * PARAM (layers[layer].s_across) + y * PARAM (layers[layer].s_down), width, layer);
  int v = locate (PARAM (layers[layer].t) + x * PARAM (layers[layer].t_across) + y * PARAM (layers[layer].t_down), height, layer);

  u = PARAM (layers[layer].smoothed) != 0 ? u - 128 : u & ~255;
  v = PARAM (layers[layer].smoothed) != 0 ? v - 128 : v & ~255;

  int x0 = wrap_texel (u >> 8, width, layer);
  int x1 = wrap_texel ((u >> 8) + 1, width, layer);
  int y0 = wrap_texel (v >> 8, height, layer);
  int y1 = wrap_texel ((v >> 8) + 1, height, layer);
  uint upper = blend (FETCH (layer, x0, y0), FETCH (layer, x1, y0), TO_UINT (u & 255));
  uint lower = blend (FETCH (layer, x0, y1), FETCH (layer, x1, y1), TO_UINT (u & 255));

  return blend (upper, lower, TO_UINT (v & 255));
}

/* min (1, 2 F x), where x fades from the sample to 128/255 and is not rounded on the way. */
PURE uint
modulate (uint frame, uint colour, uint strength)
{
  uint result = 0xFF000000U;

  for (int shift = 0; shift < 24; shift += 8)
    {
      uint source = strength * ((colour >> shift) & 255U) + (255U - strength) * 128U;
      uint product = (2U * ((frame >> shift) & 255U) * source + 32512U) / 65025U;

      result |= (product > 255U ? 255U : product) << shift;
    }
  return result;
}

PURE uint
add_translucent (uint frame, uint colour)
{
  uint result = 0xFF000000U;

  for (int shift = 0; shift < 24; shift += 8)
    {
      uint source = (colour >> shift) & 255U;

      result |= (source + (((frame >> shift) & 255U) * (255U - source) + 127U) / 255U) << shift;
    }
  return result;
}

PURE uint
later_pass (STACK stack, int layer, uint frame, uint x, uint y)
{
  if (PARAM (layers[layer].strength) < 0)
    return frame;

  uint colour = sample_layer (stack, layer, x, y);
  frame = modulate (frame, colour, TO_UINT (PARAM (layers[layer].strength)));
  TRACE (layer, colour, frame);
  return frame;
}

/* With the base off, the other layers lie on neutral grey. */
PURE uint
stack_pixel (STACK stack, uint x, uint y)
{
  uint frame = (((x ^ y) >> 3) & 1U) != 0U ? PARAM (backdrop_odd) : PARAM (backdrop_even);
  uint base = PARAM (layers[STACK_BASE].strength) < 0 ? NEUTRAL : sample_layer (stack, STACK_BASE, x, y);
  uint source = base | 0xFF000000U;

  if (PARAM (layers[STACK_MACRO].strength) < 0)
    source = later_pass (stack, STACK_LIGHT, source, x, y);
  if (PARAM (masked) == 0 || base >> 24 >= 128U)
    frame = PARAM (blend_mode) == STACK_TRANSLUCENT ? add_translucent (frame, source)
            : PARAM (blend_mode) == STACK_MODULATED ? modulate (frame, source, 255U)
                                               : source;
  TRACE (STACK_BASE, base, frame);

  if (PARAM (layers[STACK_MACRO].strength) >= 0)
    frame = later_pass (stack, STACK_LIGHT, later_pass (stack, STACK_MACRO, frame, x, y), x, y);
  frame = later_pass (stack, STACK_BAND, frame, x, y);
  frame = later_pass (stack, STACK_BAND + 1, frame, x, y);
  return later_pass (stack, STACK_BAND + 2, frame, x, y);
}
