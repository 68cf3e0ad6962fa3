# Each folder adds its files. The order is that of the layers: see docs/architecture.md.
core_sources = []
subdir('base')
subdir('formats')
subdir('sim')
subdir('game')
subdir('analysis')
subdir('render')
subdir('views')
subdir('export')
subdir('sync')
subdir('document')

core_lib = static_library('waterglass-core', core_sources,
  link_whole: sim_reference_lib,
  dependencies: core_deps,
  include_directories: includes,
)
core_dep = declare_dependency(
  link_with: core_lib,
  dependencies: core_deps,
  include_directories: includes,
)

subdir('sample')
subdir('cli')
subdir('app')
