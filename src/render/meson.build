core_sources += files(
  'cpu/wg-cpu-mesh.c',
  'cpu/wg-cpu.c',
  'gl/wg-gl-mesh.c',
  'gl/wg-gl-offscreen.c',
  'gl/wg-gl-program.c',
  'gl/wg-gl-textures.c',
  'gl/wg-gl.c',
  'wg-camera.c',
  'wg-drawing.c',
  'wg-layer.c',
  'wg-mesh.c',
  'wg-projection.c',
)
core_sources += shader_resources
