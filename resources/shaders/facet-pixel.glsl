/* One pixel of a facet, in integers alone. This file compiles as C and as GLSL. X and Y count from
 * the facet's box. The includer defines PURE, FACET, WORD, PAINT, TO_INT, TO_UINT, FETCH, and
 * DIVIDE (a, b, n), which is a 2^n / b rounded down, for a below b. */

PURE int
plane_at (FACET facet, int first, int x, int y)
{
  return TO_INT (WORD (first) + WORD (first + 1) * TO_UINT (x) + WORD (first + 2) * TO_UINT (y));
}

PURE int
bound (int value, int most)
{
  return value < 0 ? 0 : value > most ? most : value;
}

PURE bool
facet_covers (FACET facet, int x, int y)
{
  return (plane_at (facet, FACET_EDGE_0, x, y) | plane_at (facet, FACET_EDGE_1, x, y) |
          plane_at (facet, FACET_EDGE_2, x, y)) >= 0;
}

PURE int
facet_depth (FACET facet, int x, int y)
{
  return bound (plane_at (facet, FACET_DEPTH, x, y), (1 << PLANE_BITS) - 1) >>
         (PLANE_BITS - DEPTH_BITS);
}

/* Texels from the base, with TEXEL_BITS fraction bits. */
PURE int
facet_coordinate (FACET facet, int first, int x, int y)
{
  int bits = TO_INT (WORD (FACET_BITS));
  int q = plane_at (facet, FACET_Q, x, y);
  int s = plane_at (facet, first, x, y);

  if (q <= 0)
    return bound (s, (1 << PLANE_BITS) - 1) >> (PLANE_BITS - bits);
  return TO_INT (DIVIDE (TO_UINT (bound (s, q - 1)), TO_UINT (q), bits));
}

PURE uint
mix_channel (uint a, uint b, uint weight, int shift)
{
  uint sum = ((a >> shift) & 255U) * ((1U << TEXEL_BITS) - weight) + ((b >> shift) & 255U) * weight;

  return ((sum + (1U << (TEXEL_BITS - 1))) >> TEXEL_BITS) << shift;
}

PURE uint
mix_texels (uint a, uint b, int coordinate)
{
  uint weight = TO_UINT (coordinate & ((1 << TEXEL_BITS) - 1));

  return mix_channel (a, b, weight, 0) | mix_channel (a, b, weight, 8) |
         mix_channel (a, b, weight, 16) | mix_channel (a, b, weight, 24);
}

PURE uint
facet_texel (FACET facet, int x, int y)
{
  int u = facet_coordinate (facet, FACET_S, x, y);
  int v = facet_coordinate (facet, FACET_T, x, y);
  int left = (TO_INT (WORD (FACET_BASE) & 0xFFFFU) + (u >> TEXEL_BITS)) % PAINT (width);
  int top = (TO_INT (WORD (FACET_BASE) >> 16) + (v >> TEXEL_BITS)) % PAINT (height);
  int right = left + 1 < PAINT (width) ? left + 1 : 0;
  int bottom = top + 1 < PAINT (height) ? top + 1 : 0;

  if (PAINT (smoothed) == 0)
    return FETCH (left, top);
  return mix_texels (mix_texels (FETCH (left, top), FETCH (right, top), u),
                     mix_texels (FETCH (left, bottom), FETCH (right, bottom), u), v);
}

PURE uint
shade_channel (uint texel, int plane, int shift)
{
  uint level = TO_UINT (bound (plane >> SHADE_BITS, 255));

  return ((((texel >> shift) & 255U) * (level + (level >> 7)) + 128U) >> 8) << shift;
}

/* The result is opaque, or 0 for a pixel that is cut out. TEXTURED is a constant. */
PURE uint
facet_colour (FACET facet, int x, int y, int textured)
{
  int red = plane_at (facet, FACET_RED, x, y);
  int green = plane_at (facet, FACET_GREEN, x, y);
  int blue = plane_at (facet, FACET_BLUE, x, y);

  if (textured == 0)
    return TO_UINT (bound (red >> SHADE_BITS, 255) | bound (green >> SHADE_BITS, 255) << 8 |
                    bound (blue >> SHADE_BITS, 255) << 16) | 0xFF000000U;

  uint texel = facet_texel (facet, x, y);
  if (PAINT (cut_out) != 0 && texel < 0x80000000U)
    return 0U;
  return shade_channel (texel, red, 0) | shade_channel (texel, green, 8) |
         shade_channel (texel, blue, 16) | 0xFF000000U;
}
