/* Later passes test depth for equality, so every program must place a vertex alike. */
invariant gl_Position;

layout (location = 0) in vec3 position;
layout (location = 1) in vec4 origin_and_pan;
layout (location = 2) in vec2 light_texel;
layout (location = 3) in vec3 edge_distances;

uniform mat4 projection;
uniform vec4 mapping;
uniform float pan_share;
uniform vec2 light_scale;

out vec2 coordinates;
out vec2 light_coordinates;
out vec3 edges;
out float depth;

void
main ()
{
  gl_Position = projection * vec4 (position, 1);
  coordinates = (origin_and_pan.xy + pan_share * origin_and_pan.zw) * mapping.xy + mapping.zw;
  light_coordinates = light_texel * light_scale;
  edges = edge_distances;
  depth = gl_Position.w;
}
