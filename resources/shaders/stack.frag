/* Runs stack-pixel.glsl on the GPU. */
#include "stack-params.glsl"

layout (std140) uniform Stack { WgStackParams params; };
uniform highp sampler2D images[STACK_LAYERS];
uniform ivec2 target_size;
out vec4 fragment;

/* GLSL lets only a constant choose a sampler. */
uint
fetch (int layer, ivec2 at)
{
  vec4 texel = layer == 0   ? texelFetch (images[0], at, 0)
               : layer == 1 ? texelFetch (images[1], at, 0)
               : layer == 2 ? texelFetch (images[2], at, 0)
               : layer == 3 ? texelFetch (images[3], at, 0)
               : layer == 4 ? texelFetch (images[4], at, 0)
                            : texelFetch (images[5], at, 0);
  uvec4 bytes = uvec4 (texel * 255.0 + 0.5) << uvec4 (0, 8, 16, 24);

  return bytes.r | bytes.g | bytes.b | bytes.a;
}

#define PURE
#define STACK int
#define PARAM(name) params.name
#define TO_UINT(value) uint (value)
#define TO_INT(value) int (value)
#define FETCH(layer, x, y) fetch (layer, ivec2 (x, y))
#define TRACE(layer, colour, frame)

#include "stack-pixel.glsl"

void
main ()
{
  uint colour = stack_pixel (0, uint (gl_FragCoord.x), uint (target_size.y - 1 - int (gl_FragCoord.y)));

  fragment = vec4 ((uvec4 (colour | 0xFF000000U) >> uvec4 (0, 8, 16, 24)) & 255U) / 255.0;
}
