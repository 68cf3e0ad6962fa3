/* One pass over a world's triangles. These are defined before it, as 0 where they do not hold:
 * TEXTURED, LIT, FADED, TRANSPARENT, MASKED, GRID, WIRE, COLOURED, STROKES and LEGIBLE.
 * render/cpu/wg-cpu-world.c does the same arithmetic. */
uniform sampler2D image;
uniform sampler2D light;
uniform vec4 colour;
uniform float fade_depth;

in vec2 coordinates;
in vec2 light_coordinates;
in vec3 bytes;
in float depth;
out vec4 fragment;

void
main ()
{
  vec4 source = vec4 (1);

#if TEXTURED && LEGIBLE
  vec2 across = dFdx (coordinates), up = dFdy (coordinates);
  source = texture (image, coordinates * vec2 (across.x * up.y > across.y * up.x ? -1 : 1, 1), -0.5);
#elif TEXTURED
  source = texture (image, coordinates, -0.5);
#endif
#if GRID
  vec2 pace = fwidth (coordinates);
  vec2 away = abs (fract (coordinates + 0.5) - 0.5);
  if (!(away.x < 0.75 * pace.x && pace.x < 0.125) && !(away.y < 0.75 * pace.y && pace.y < 0.125))
    discard;
#endif
#if MASKED
  if (source.a < 0.5)
    discard;
#endif
  source *= colour;
#if COLOURED
  source.rgb *= bytes;
#endif
#if WIRE
  if (!any (lessThan (bytes, 0.75 * fwidth (bytes))))
    source.rgb *= 0.125;
#endif
#if LIT
  source.rgb = min (2.0 * source.rgb * textureLod (light, light_coordinates, 0.0).rgb, 1.0);
#endif
#if FADED
  if (depth >= fade_depth)
    discard;
  source.rgb = mix (vec3 (128.0 / 255.0), source.rgb, min (roundEven (100.0 * (fade_depth / depth - 1.0)), 255.0) / 255.0);
#endif
#if TRANSPARENT
  fragment = source;
#else
  fragment = vec4 (source.rgb, 1);
#endif
}
