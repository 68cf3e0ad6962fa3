/* One pixel of a sphere, whose ray is intersected with it in integers alone. This file compiles as
 * C and as GLSL, after facet-pixel.glsl. The includer also defines MULTIPLY (a, b), which is
 * a b / 2^UNIT_BITS rounded towards zero, and ROOT (a), the square root of a 2^12 rounded down. */

#define UNIT (1 << UNIT_BITS)
#define RAY(axis) plane_at (facet, SPHERE_RAY + 3 * (axis), x, y)
#define MOMENT(axis) within_unit (plane_at (facet, SPHERE_MOMENT + 3 * (axis), x, y))

/* A moment beyond 1 misses, so it may be cut short before it is squared. */
PURE int
within_unit (int value)
{
  return value < -UNIT ? -UNIT : value > UNIT ? UNIT : value;
}

PURE int
sum_squares (int a, int b, int c)
{
  return MULTIPLY (a, a) + MULTIPLY (b, b) + MULTIPLY (c, c);
}

PURE int
unit_root (int square)
{
  return TO_INT (ROOT (TO_UINT (square)) << ((UNIT_BITS - 12) / 2));
}

/* Half the ray's way through the sphere, times the square of its length; negative if it misses. */
PURE int
sphere_chord (FACET facet, int x, int y)
{
  int square = sum_squares (RAY (0), RAY (1), RAY (2)) - sum_squares (MOMENT (0), MOMENT (1), MOMENT (2));

  return square > 0 ? unit_root (square) : -1;
}

/* Negative where the sphere is missed, or is behind the near plane. */
PURE int
sphere_depth (FACET facet, int x, int y, int chord)
{
  int depth = plane_at (facet, FACET_DEPTH, x, y) - MULTIPLY (TO_INT (WORD (SPHERE_BULGE)), chord);

  return chord < 0 || depth >= 1 << PLANE_BITS ? -1 : depth >> (PLANE_BITS - DEPTH_BITS);
}

/* The angle of (`along`, `across`) as a fraction of a turn, from -1/2 to 1/2. The polynomial is within
 * 5e-8 of the arc tangent from 0 to 1. */
PURE int
turn_of (int along, int across)
{
  int a = along < 0 ? -along : along;
  int b = across < 0 ? -across : across;
  int ratio = TO_INT (DIVIDE (TO_UINT (a < b ? a : b), TO_UINT ((a < b ? b : a) + 1), UNIT_BITS));
  int square = MULTIPLY (ratio, ratio);
  int sum = -173201;

  sum = MULTIPLY (sum, square) + 933974;
  sum = MULTIPLY (sum, square) - 2388629;
  sum = MULTIPLY (sum, square) + 4119337;
  sum = MULTIPLY (sum, square) - 5942119;
  sum = MULTIPLY (sum, square) + 8521725;
  sum = MULTIPLY (sum, square) - 14239458;
  sum = MULTIPLY (sum, square) + 42722801;

  int turn = a < b ? UNIT / 4 - MULTIPLY (sum, ratio) : MULTIPLY (sum, ratio);
  turn = along < 0 ? UNIT / 2 - turn : turn;
  return across < 0 ? -turn : turn;
}

/* The result is opaque. SAMPLING is a constant. */
PURE uint
sphere_colour (FACET facet, int x, int y, int chord, int sampling)
{
  /* The normal, times the square of the ray's length. */
  int nx = MULTIPLY (RAY (1), MOMENT (2)) - MULTIPLY (RAY (2), MOMENT (1)) - MULTIPLY (RAY (0), chord);
  int ny = MULTIPLY (RAY (2), MOMENT (0)) - MULTIPLY (RAY (0), MOMENT (2)) - MULTIPLY (RAY (1), chord);
  int nz = MULTIPLY (RAY (0), MOMENT (1)) - MULTIPLY (RAY (1), MOMENT (0)) - MULTIPLY (RAY (2), chord);
  int size = sum_squares (RAY (0), RAY (1), RAY (2));
  int facing = MULTIPLY (nx, TO_INT (WORD (SPHERE_LIGHT))) +
               MULTIPLY (ny, TO_INT (WORD (SPHERE_LIGHT + 1))) +
               MULTIPLY (nz, TO_INT (WORD (SPHERE_LIGHT + 2)));
  int level = TO_INT (WORD (SPHERE_AMBIENT) + DIVIDE (TO_UINT (bound (facing, size - 1)), TO_UINT (size), 8))
              << SHADE_BITS;
  uint colour = WORD (SPHERE_COLOUR);

  if (sampling != SAMPLING_NONE)
    {
      int u = bound (UNIT / 2 + turn_of (nx, nz), UNIT);
      int v = bound (UNIT / 2 - 2 * turn_of (unit_root (sum_squares (nx, 0, nz)), ny), UNIT - 1);

      colour = fade_texel (facet, sample_paint (facet, MULTIPLY (u, TO_INT (WORD (SPHERE_SPAN))),
                                                MULTIPLY (v, TO_INT (WORD (SPHERE_SPAN + 1))), 0,
                                                SAMPLING_ONE_LEVEL));
    }
  return shade_channel (colour, level, 0) | shade_channel (colour, level, 8) |
         shade_channel (colour, level, 16) | 0xFF000000U;
}
