core_sources += files(
  'wg-cpu-facets.c',
  'wg-cpu-stack.c',
  'wg-cpu-world.c',
  'wg-cpu.c',
)
