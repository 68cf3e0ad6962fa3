/* Runs facet-pixel.glsl or sphere-pixel.glsl on the GPU. SAMPLING, INDEXED, SPHERE and BLENDS are
 * defined before this. */
#include "facet-words.glsl"

uniform usampler2D texels;
uniform usampler2D palette;
uniform highp sampler2D backdrop;
uniform ivec2 target_size;
struct Paint { int width, height, smoothed, cut_out, last_mip, fade, alpha, blends; };
uniform Paint paint;
flat in uvec4 words[FACET_WORDS / 4];
out vec4 fragment;

/* GLSL has no 64-bit integers. In these two a float only guesses, to within 1, and the remainder
 * then makes the result exact, however the driver rounds. */

uint
divide_part (inout uint rest, uint divisor, float inverse, int bits)
{
  uint quotient = uint (int (float (int (rest)) * inverse * float (1 << bits)));
  int left = int ((rest << bits) - quotient * divisor);
  int change = left < 0 ? -1 : left >= int (divisor) ? 1 : 0;

  rest = uint (left - change * int (divisor));
  return quotient + uint (change);
}

uint
root (uint square)
{
  uint guess = uint (int (sqrt (float (int (square))) * 64.0));
  int left = int ((square << 12) - guess * guess);

  return left < 0 ? guess - 1U : left > int (2U * guess) ? guess + 1U : guess;
}

uint
divide (uint rest, uint divisor, int bits)
{
  float inverse = 1.0 / float (int (divisor));
  uint upper = divide_part (rest, divisor, inverse, bits - (bits >> 1));

  return (upper << (bits >> 1)) + divide_part (rest, divisor, inverse, bits >> 1);
}

int
multiply (int a, int b)
{
  uvec2 low = uvec2 (abs (a), abs (b)) & 0xFFFFU;
  uvec2 high = uvec2 (abs (a), abs (b)) >> 16;
  uint middle = high.x * low.y + low.x * high.y + ((low.x * low.y) >> 16);
  int product = int (((high.x * high.y) << (32 - UNIT_BITS)) + (middle >> (UNIT_BITS - 16)));

  return (a ^ b) < 0 ? -product : product;
}

uint
fetch (int x, int y)
{
  uint stored = texelFetch (texels, ivec2 (x, y), 0).r;

  return INDEXED != 0 ? texelFetch (palette, ivec2 (stored, 0), 0).r : stored;
}

#define PURE
#define FACET int
#define WORD(index) words[(index) >> 2][(index) & 3]
#define PAINT(name) paint.name
#define TO_INT(value) int (value)
#define TO_UINT(value) uint (value)
#define FETCH fetch
#define DIVIDE divide
#define MULTIPLY multiply
#define ROOT root

#include "blend.glsl"
#include "facet-pixel.glsl"
#include "sphere-pixel.glsl"

uint
fetch_behind ()
{
  uvec3 levels = uvec3 (texelFetch (backdrop, ivec2 (gl_FragCoord.xy), 0).rgb * 255.0 + 0.5);

  return levels.r | levels.g << 8 | levels.b << 16;
}

void
main ()
{
  int x = int (gl_FragCoord.x) - int (WORD (FACET_LEFT));
  int y = target_size.y - 1 - int (gl_FragCoord.y) - int (WORD (FACET_TOP));
#if SPHERE
  int chord = sphere_chord (0, x, y);
  int depth = sphere_depth (0, x, y, chord);
  uint colour = depth >= 0 ? sphere_colour (0, x, y, chord, SAMPLING) : 0U;
#else
  int depth = facet_depth (0, x, y);
  uint colour = facet_covers (0, x, y) ? facet_colour (0, x, y, SAMPLING) : 0U;
#endif

  if (colour == 0U)
    discard;
  colour = facet_finish (0, colour, BLENDS != 0 ? fetch_behind () : 0U);
  gl_FragDepth = float (depth) * (1.0 / float (1 << DEPTH_BITS));
  fragment = vec4 ((uvec4 (colour) >> uvec4 (0, 8, 16, 24)) & 255U) / 255.0;
}
