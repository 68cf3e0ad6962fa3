/* Runs layer-pixel.glsl on the GPU. INDEXED and FILTERED are defined before this. */
#include "layer-params.glsl"

layout (std140) uniform Layer { WgLayerParams params; };
uniform usampler2D texels;
uniform usampler2D palette;
uniform int target_height;
out vec4 fragment;

#define PURE
#define LAYER int
#define PARAM(name) params.name
#define TO_UINT(value) uint (value)
#define FETCH_COLOUR(x, y) texelFetch (texels, ivec2 (x, y), 0).r
#define FETCH_INDEX(x, y) int (FETCH_COLOUR (x, y))
#define FETCH_PALETTE(index) texelFetch (palette, ivec2 (index, 0), 0).r

#include "layer-pixel.glsl"

void
main ()
{
  uint colour = layer_pixel (0, int (gl_FragCoord.x), target_height - 1 - int (gl_FragCoord.y),
                             INDEXED, FILTERED);

  if (colour == 0U)
    discard;
  fragment = vec4 ((uvec4 (colour) >> uvec4 (0, 8, 16, 24)) & 255U) / 255.0;
}
