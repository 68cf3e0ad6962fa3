core_sources += files(
  'wg-cpu-mesh.c',
  'wg-cpu-stack.c',
  'wg-cpu-world.c',
  'wg-cpu.c',
)
