# Each folder adds its files to these lists. The order is that of the layers: see docs/architecture.md.
core_sources = []
command_sources = []
ui_sources = []
ui_templates = []
subdir('base')
subdir('files')
subdir('image')
subdir('model')
subdir('render')
subdir('sim')
subdir('core')
subdir('commands')
subdir('shell')

subdir('archives')
subdir('pictures')
subdir('unreal')
subdir('bsp')
subdir('packs')
subdir('scenes')
subdir('subjects')

core_lib = static_library('waterglass-core', core_sources,
  c_pch: core_pch,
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
