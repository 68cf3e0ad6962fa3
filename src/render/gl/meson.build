core_sources += files(
  'wg-gl-facets.c',
  'wg-gl-offscreen.c',
  'wg-gl-program.c',
  'wg-gl-surfaces.c',
  'wg-gl-textures.c',
  'wg-gl.c',
)
