support_sources = files('support/test-cli.c', 'support/test-files.c', 'support/test-maps.c', 'support/test-packs.c', 'support/test-sim.c', 'support/test-support.c', 'support/test-sync.c')
support_lib = static_library('test-support', support_sources,
  dependencies: builders_dep,
  build_by_default: false,
)
support_dep = declare_dependency(
  link_with: support_lib,
  dependencies: builders_dep,
  include_directories: include_directories('.'),
)

# build-aux/sanitise compiles this for itself. It is here for the lint.
static_library('sanitiser-defaults', 'support/sanitiser-defaults.c', build_by_default: false)

test_variables = {
  'G_DEBUG': 'fatal-warnings',
  'G_SLICE': 'always-malloc',
  'G_TEST_SRCDIR': meson.project_source_root(),
  'G_TEST_BUILDDIR': meson.project_build_root(),
  'LANGUAGE': 'en',
  'LC_ALL': 'C.UTF-8',
  'XDG_DATA_HOME': meson.current_build_dir() / 'data-home',
  'MESA_SHADER_CACHE_DIR': meson.project_build_root() / 'shader-cache',
}
test_env = environment(test_variables)

# Each is tests/FOLDER/test-NAME.c.
unit_tests = [
  'analysis/accuracy',
  'analysis/findings',
  'base/layers',
  'base/reader',
  'base/text',
  'cli/as-saved',
  'cli/commands',
  'cli/corpus',
  'cli/damage',
  'cli/limits',
  'cli/lost-work',
  'cli/map-commands',
  'cli/map-layouts',
  'cli/outputs',
  'cli/packs',
  'cli/render',
  'cli/sharing',
  'cli/simulate',
  'document/finding',
  'document/folder-jobs',
  'export/states',
  'formats/bsp-directory',
  'formats/bsp-variants',
  'formats/json-file',
  'formats/layout',
  'formats/dds',
  'formats/nova-files',
  'formats/png',
  'formats/unreal',
  'game/discovery',
  'game/levels',
  'game/moving',
  'game/packages',
  'game/real-levels',
  'game/real-maps',
  'game/scenes',
  'game/water-bodies',
  'render/mesh',
  'render/nova-pictures',
  'sim/rules',
  'sim/timeline',
  'sim/vectors',
  'sync/host',
  'sync/packets',
  'sync/recordings',
  'sync/replica',
]
foreach name : unit_tests
  parts = name.split('/')
  program = executable('test-' + parts[1], parts[0] / 'test-' + parts[1] + '.c',
    dependencies: support_dep,
    build_by_default: false,
  )
  test(parts[1], program,
    depends: [cli, sample, translations],
    env: test_env,
    protocol: 'tap',
    suite: parts[0],
    timeout: 300,
  )
endforeach

subdir('fuzz')

test('desktop', find_program('data/test-desktop'),
  depends: [app, cli, sample, desktop_file, metainfo, mime_types, man_pages],
  env: test_env,
  protocol: 'tap',
  suite: 'data',
  timeout: 120,
)

test('translations', find_program('data/test-translations'),
  depends: [cli, translations],
  env: test_env,
  protocol: 'tap',
  suite: 'data',
  timeout: 120,
)

subdir('app')
subdir('bench')
