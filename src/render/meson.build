core_sources += files(
  'wg-camera.c',
  'wg-drawing.c',
  'wg-layer.c',
  'wg-mesh-mips.c',
  'wg-mesh-sphere.c',
  'wg-mesh.c',
  'wg-projection.c',
  'wg-stack.c',
  'wg-world.c',
)

subdir('cpu')
subdir('gl')
subdir('view')

# The shaders are compiled in, for the command line too.
core_sources += shader_resources
