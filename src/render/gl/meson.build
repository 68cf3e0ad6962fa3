core_sources += files(
  'wg-gl-cache.c',
  'wg-gl-facets.c',
  'wg-gl-offscreen.c',
  'wg-gl-program.c',
  'wg-gl-stack.c',
  'wg-gl-world.c',
  'wg-gl.c',
)
