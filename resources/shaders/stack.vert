/* Covers one span of pixels for each instance. */
layout (location = 0) in ivec4 span;
uniform ivec2 target_size;

void
main ()
{
  vec2 pixel = vec2 (span.xy + span.zw * ivec2 (gl_VertexID & 1, gl_VertexID >> 1));

  gl_Position = vec4 ((pixel / vec2 (target_size) * 2.0 - 1.0) * vec2 (1, -1), 0, 1);
}
