/* Later passes test depth for equality, so every program must place a vertex alike. */
invariant gl_Position;

layout (location = 0) in vec3 position;
layout (location = 1) in vec2 uv;
layout (location = 2) in vec2 light_texel;
/* These are a vertex's colour, or in a wireframe its distances from the edges. */
layout (location = 3) in vec3 vertex_bytes;

uniform mat4 projection;
uniform vec4 mapping;
uniform vec2 light_scale;

out vec2 coordinates;
out vec2 light_coordinates;
out vec3 bytes;
out float depth;

void
main ()
{
  gl_Position = projection * vec4 (position, 1);
  coordinates = uv * mapping.xy + mapping.zw;
  light_coordinates = light_texel * light_scale;
  bytes = vertex_bytes;
  depth = gl_Position.w;
}
