/* Six vertices cover each facet's box. Its words come from a texture, so there is no vertex data. */
#include "facet-words.glsl"

uniform usampler2D facets;
uniform int first_facet;
uniform ivec2 target_size;
flat out uvec4 words[FACET_WORDS / 4];

void
main ()
{
  int facet = first_facet + gl_VertexID / 6;
  int corner = gl_VertexID % 6;
  ivec2 start = ivec2 (facet % FACETS_A_ROW * (FACET_WORDS / 4), facet / FACETS_A_ROW);

  for (int i = 0; i < FACET_WORDS / 4; i++)
    words[i] = texelFetch (facets, start + ivec2 (i, 0), 0);

  uvec4 box = texelFetch (facets, start, 0);
  uvec2 pixel = box.xy + box.zw * uvec2 ((0x1A >> corner) & 1, (0x34 >> corner) & 1);
  gl_Position = vec4 ((vec2 (pixel) / vec2 (target_size) * 2.0 - 1.0) * vec2 (1.0, -1.0), 0.0, 1.0);
}
