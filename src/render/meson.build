core_sources += files(
  'wg-drawing.c',
  'wg-facets-mips.c',
  'wg-facets-model.c',
  'wg-facets-sphere.c',
  'wg-facets.c',
  'wg-layer.c',
  'wg-overlay.c',
  'wg-projection.c',
  'wg-stack.c',
  'wg-world-paint.c',
  'wg-world.c',
  'wg-zoom.c',
)

subdir('cpu')
subdir('gl')
subdir('view')

# The shaders are compiled in, for the command line too.
core_sources += shader_resources
