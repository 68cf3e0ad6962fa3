/* Runs facet-pixel.glsl on the GPU. TEXTURED is defined before this. */
#include "facet-words.glsl"

uniform usampler2D texels;
uniform usampler2D palette;
uniform ivec2 target_size;
struct Paint { int width, height, indexed, smoothed, cut_out; };
uniform Paint paint;
flat in uvec4 words[FACET_WORDS / 4];
out vec4 fragment;

/* GLSL has no 64-bit integers, so this is long division. */
uint
divide (uint rest, uint divisor, int bits)
{
  uint quotient = 0U;

  for (int i = 0; i < bits; i++)
    {
      uint fits = rest * 2U >= divisor ? 1U : 0U;

      rest = rest * 2U - divisor * fits;
      quotient = quotient * 2U + fits;
    }
  return quotient;
}

uint
fetch (int x, int y)
{
  uint stored = texelFetch (texels, ivec2 (x, y), 0).r;

  return paint.indexed != 0 ? texelFetch (palette, ivec2 (stored, 0), 0).r : stored;
}

#define PURE
#define FACET int
#define WORD(index) words[(index) >> 2][(index) & 3]
#define PAINT(name) paint.name
#define TO_INT(value) int (value)
#define TO_UINT(value) uint (value)
#define FETCH fetch
#define DIVIDE divide

#include "facet-pixel.glsl"

void
main ()
{
  int x = int (gl_FragCoord.x) - int (WORD (FACET_LEFT));
  int y = target_size.y - 1 - int (gl_FragCoord.y) - int (WORD (FACET_TOP));
  uint colour = facet_covers (0, x, y) ? facet_colour (0, x, y, TEXTURED) : 0U;

  if (colour == 0U)
    discard;
  gl_FragDepth = float (facet_depth (0, x, y)) * (1.0 / float (1 << DEPTH_BITS));
  fragment = vec4 ((uvec4 (colour) >> uvec4 (0, 8, 16, 24)) & 255U) / 255.0;
}
