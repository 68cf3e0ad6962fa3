/* One pass over a level's triangles. Each is defined as 0 or 1 before this: TEXTURED, LIT, MASKED,
 * FADED, GRID and WIRE. render/cpu/wg-cpu-world.c does the same sums. */
uniform sampler2D image;
uniform sampler2D light;
uniform vec3 colour;
uniform float limit;

in vec2 coordinates;
in vec2 light_coordinates;
in vec3 edges;
in float depth;
out vec4 fragment;

void
main ()
{
  vec4 source = vec4 (colour, 1);

#if TEXTURED
  source = texture (image, coordinates, -0.5);
#endif
#if GRID
  vec2 pace = fwidth (coordinates);
  vec2 away = abs (fract (coordinates + 0.5) - 0.5);
  if (!(away.x < 0.75 * pace.x && pace.x < 0.125) && !(away.y < 0.75 * pace.y && pace.y < 0.125))
    discard;
#endif
#if WIRE
  if (!any (lessThan (edges, 0.75 * fwidth (edges))))
    source.rgb *= 0.125;
#endif
#if MASKED
  if (source.a < 0.5)
    discard;
#endif
#if LIT
  source.rgb = min (2.0 * source.rgb * textureLod (light, light_coordinates, 0.0).rgb, 1.0);
#endif
#if FADED
  if (depth >= limit)
    discard;
  source.rgb = mix (vec3 (128.0 / 255.0), source.rgb, min (roundEven (100.0 * (limit / depth - 1.0)), 255.0) / 255.0);
#endif
  fragment = vec4 (source.rgb, 1);
}
