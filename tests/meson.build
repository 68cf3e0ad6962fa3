fs = import('fs')

support_sources = files('support/test-archives.c', 'support/test-audit.c', 'support/test-cli.c', 'support/test-files.c', 'support/test-glb.c', 'support/test-maps.c', 'support/test-objects.c', 'support/test-packs.c', 'support/test-pictures.c', 'support/test-sim.c', 'support/test-stage.c', 'support/test-support.c', 'support/test-sync.c', 'support/test-worlds.c')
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
static_library('sanitiser-defaults', 'support/sanitiser-defaults.c',
  dependencies: core_deps,
  build_by_default: false,
)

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

# Each folder adds its programs to these, as FOLDER/NAME for FOLDER/test-NAME.c.
unit_tests = []
window_tests = []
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
subdir('example')

# These start first, so that none of them runs on alone at the end.
long_tests = ['access', 'accuracy', 'changed-files', 'limits', 'random', 'render']

foreach path : unit_tests
  name = fs.name(path)
  program = executable('test-' + name, fs.parent(path) / 'test-' + name + '.c',
    dependencies: support_dep,
    build_by_default: false,
  )
  test(name, program,
    depends: [cli, sample, translations],
    env: test_env,
    priority: name in long_tests ? 1 : 0,
    protocol: 'tap',
    suite: path.split('/')[0],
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

test('manual', find_program('data/test-manual'),
  depends: manual,
  env: test_env,
  protocol: 'tap',
  suite: 'data',
)

test('translations', find_program('data/test-translations'),
  depends: [cli, translations],
  env: test_env,
  protocol: 'tap',
  suite: 'data',
  timeout: 120,
)

with_display = find_program('support/with-display')
window_support_lib = static_library('test-window',
  'support/test-controls.c', 'support/test-input.c', 'support/test-pack-window.c',
  'support/test-views.c',
  'support/test-window.c',
  dependencies: [support_dep, gtk_deps],
  build_by_default: false,
)

# The window's tests that need other variables, or several runs. GTK's own drawing is by
# cairo, which is quicker without a GPU, except in the run that leaves everything at its default.
cairo = {'GSK_RENDERER': 'cairo'}
# GTK 4.16 gave these switches a variable of their own.
has_gdk_disable = gtk_deps[0].version().version_compare('>= 4.16')
only_gles = has_gdk_disable ? {'GDK_DISABLE': 'glx,gl-api'} : {'GDK_DEBUG': 'gl-egl,gl-gles'}
no_gl = has_gdk_disable ? {'GDK_DISABLE': 'gl'} : {'GDK_DEBUG': 'gl-disable'}
window_runs = {
  'access': {'': cairo + {'GTK_A11Y': 'atspi'}},
  # The software driver's threads hold on to old frames by chance, and the test would count those.
  'memory': {'': cairo + {'LP_NUM_THREADS': '0'}},
  'screen': {'': cairo, '-scale-2': cairo + {'GDK_SCALE': '2', 'TEST_SCREEN_SIZE': '2560x1600'}},
  'texel': {
    '': {'TEST_RENDERER': 'Mesa'},
    '-gl-3.3': cairo + {
      'MESA_GL_VERSION_OVERRIDE': '3.3',
      'MESA_GLSL_VERSION_OVERRIDE': '330',
      'TEST_RENDERER': '3.3',
    },
    '-gles-3.0': cairo + only_gles + {
      'MESA_GLES_VERSION_OVERRIDE': '3.0',
      'TEST_RENDERER': 'OpenGL ES 3.0',
    },
    '-no-gl': cairo + no_gl + {'TEST_RENDERER': 'CPU'},
    '-scale-2': cairo + {'GDK_SCALE': '2', 'TEST_SCREEN_SIZE': '2560x1600', 'TEST_RENDERER': 'Mesa'},
  },
}
# Functions whose calls a test takes over, and sources that only it may link.
wrapped = {
  'interruptions': ['-Wl,--wrap=pread64'],
  'saving': [
    '-Wl,--wrap=gtk_native_dialog_show,--wrap=gtk_file_chooser_get_file',
    '-Wl,--wrap=gtk_file_dialog_select_folder,--wrap=gtk_file_dialog_select_folder_finish',
  ],
  'random': [
    '-Wl,--wrap=wg_compat_choose,--wrap=g_file_read_link,--wrap=g_task_run_in_thread',
    '-Wl,--wrap=wg_compat_launch',
    '-rdynamic',
  ],
}
own_sources = {
  'example': files('example/wg-heights.c'),
  'random': files('support/test-fence.c', 'support/test-lockstep.c'),
}
subdir('support')

subdir('bench')
