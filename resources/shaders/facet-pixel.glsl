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
  int q = bound (plane_at (facet, FACET_Q, x, y), (2 << PLANE_BITS) - 1);
  int s = plane_at (facet, first, x, y);

  if (q == 0)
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

/* `u` and `v` are inside a picture of that size, which starts at row `top`. */
PURE uint
sample_level (FACET facet, int u, int v, int width, int height, int top)
{
  int left = u >> TEXEL_BITS;
  int upper = v >> TEXEL_BITS;
  int right = left + 1 < width ? left + 1 : 0;
  int lower = upper + 1 < height ? upper + 1 : 0;

  if (PAINT (smoothed) == 0)
    return FETCH (left, top + upper);
  return mix_texels (mix_texels (FETCH (left, top + upper), FETCH (right, top + upper), u),
                     mix_texels (FETCH (left, top + lower), FETCH (right, top + lower), u), v);
}

/* A coordinate among `from` texels as one among `to`, in two parts so that nothing overflows. */
PURE int
rescale (int coordinate, int from, int to)
{
  int whole = coordinate / from;

  return whole * to + (coordinate - whole * from) * to / from;
}

/* The levels are stacked as wg-mip-stack.h says. */
PURE uint
sample_mip (FACET facet, int u, int v, int level)
{
  int width = PAINT (width) >> level > 0 ? PAINT (width) >> level : 1;
  int height = PAINT (height) >> level > 0 ? PAINT (height) >> level : 1;

  return sample_level (facet, rescale (u, PAINT (width), width), rescale (v, PAINT (height), height),
                       width, height, 2 * (PAINT (height) - (PAINT (height) >> level)) + level);
}

PURE int
wrap (int coordinate, int side)
{
  return TO_INT (TO_UINT (coordinate) % TO_UINT (side << TEXEL_BITS));
}

/* `u` and `v` are not negative. `level` counts only for SAMPLING_MIPS. */
PURE uint
sample_paint (FACET facet, int u, int v, int level, int sampling)
{
  int across = wrap (u, PAINT (width));
  int down = wrap (v, PAINT (height));

  if (sampling != SAMPLING_MIPS)
    return sample_level (facet, across, down, PAINT (width), PAINT (height), 0);

  int mip = bound (level >> (SHADE_BITS - TEXEL_BITS), PAINT (last_mip) << TEXEL_BITS);
  return mix_texels (
      sample_mip (facet, across, down, mip >> TEXEL_BITS),
      sample_mip (facet, across, down, bound ((mip >> TEXEL_BITS) + 1, PAINT (last_mip))), mip);
}

PURE uint
fade_texel (FACET facet, uint texel)
{
  return PAINT (fade) == 0 ? texel : mix_texels (texel, texel | 0x00FFFFFFU, PAINT (fade));
}

PURE uint
facet_texel (FACET facet, int x, int y, int sampling)
{
  int u = facet_coordinate (facet, FACET_S, x, y) + (TO_INT (WORD (FACET_BASE) & 0xFFFFU) << TEXEL_BITS);
  int v = facet_coordinate (facet, FACET_T, x, y) + (TO_INT (WORD (FACET_BASE) >> 16) << TEXEL_BITS);

  return fade_texel (facet, sample_paint (facet, u, v, plane_at (facet, FACET_LEVEL, x, y), sampling));
}

PURE uint
shade_channel (uint texel, int plane, int shift)
{
  uint level = TO_UINT (bound (plane >> SHADE_BITS, 255));

  return ((((texel >> shift) & 255U) * (level + (level >> 7)) + 128U) >> 8) << shift;
}

/* The result is opaque, or 0 for a pixel that is cut out. SAMPLING is a constant. */
PURE uint
facet_colour (FACET facet, int x, int y, int sampling)
{
  int red = plane_at (facet, FACET_RED, x, y);
  int green = plane_at (facet, FACET_GREEN, x, y);
  int blue = plane_at (facet, FACET_BLUE, x, y);

  if (sampling == SAMPLING_NONE)
    return TO_UINT (bound (red >> SHADE_BITS, 255) | bound (green >> SHADE_BITS, 255) << 8 |
                    bound (blue >> SHADE_BITS, 255) << 16) | 0xFF000000U;

  uint texel = facet_texel (facet, x, y, sampling);
  if (PAINT (cut_out) != 0 && texel < 0x80000000U)
    return 0U;
  return shade_channel (texel, red, 0) | shade_channel (texel, green, 8) |
         shade_channel (texel, blue, 16) | 0xFF000000U;
}

/* What is written for `colour`. Only a paint that blends looks at what is `behind`. */
PURE uint
facet_finish (FACET facet, uint colour, uint behind)
{
  uint alpha = TO_UINT (PAINT (alpha));

  if (PAINT (blends) != 0)
    return blend (behind, colour, alpha + (alpha >> 7)) | 0xFF000000U;
  return (colour & 0x00FFFFFFU) | alpha << 24;
}
