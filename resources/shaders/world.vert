/* Later passes test depth for equality, so every program must place a vertex alike. */
invariant gl_Position;

layout (location = 0) in vec3 position;
layout (location = 1) in vec2 uv;
layout (location = 2) in vec2 light_texel;
/* These are a vertex's colour, or in a wireframe its distances from the edges. */
layout (location = 3) in vec3 vertex_bytes;
/* This is the far end of a stroke. */
layout (location = 4) in vec3 other_end;

uniform mat4 projection;
uniform vec4 mapping;
uniform vec2 light_scale;
uniform vec2 half_size;

out vec2 coordinates;
out vec2 light_coordinates;
out vec3 bytes;
out float depth;

void
main ()
{
  gl_Position = projection * vec4 (position, 1);
  coordinates = uv * mapping.xy + mapping.zw;
#if STROKES
  /* This finds the way along the line on screen even if one end is behind the eye. */
  vec4 along = projection * vec4 (other_end - position, 0);
  vec2 way = (along.xy * gl_Position.w - gl_Position.xy * along.w) * half_size;
  way = length (way) > 1e-6 ? normalize (way) : vec2 (1, 0);
  gl_Position.xy += (way * coordinates.x + vec2 (-way.y, way.x) * coordinates.y) / half_size * gl_Position.w;
#endif
  light_coordinates = light_texel * light_scale;
  bytes = vertex_bytes;
  depth = gl_Position.w;
}
