with_display = find_program('../support/with-display')
window_support_lib = static_library('test-window',
  '../support/test-controls.c', '../support/test-input.c', '../support/test-views.c',
  '../support/test-window.c',
  dependencies: [support_dep, gtk_deps],
  build_by_default: false,
)

# Each is tests/app/test-NAME.c, with the variables of each run of it. GTK's own drawing is by
# cairo, which is quicker without a GPU, except in the run that leaves everything at its default.
cairo = {'GSK_RENDERER': 'cairo'}
# GTK 4.16 gave these switches a variable of their own.
has_gdk_disable = gtk_deps[0].version().version_compare('>= 4.16')
only_gles = has_gdk_disable ? {'GDK_DISABLE': 'glx,gl-api'} : {'GDK_DEBUG': 'gl-egl,gl-gles'}
no_gl = has_gdk_disable ? {'GDK_DISABLE': 'gl'} : {'GDK_DEBUG': 'gl-disable'}
window_tests = {
  'access': {'': cairo + {'GTK_A11Y': 'atspi'}},
  'audit': {'': cairo},
  'browse': {'': cairo},
  'changed-files': {'': cairo},
  'debugger': {'': cairo},
  'interruptions': {'': cairo},
  'level-pages': {'': cairo},
  'map-pages': {'': cairo},
  'memory': {'': cairo},
  'random': {'': cairo},
  'saving': {'': cairo},
  'scene-pages': {'': cairo},
  'screen': {'': cairo, '-scale-2': cairo + {'GDK_SCALE': '2', 'TEST_SCREEN_SIZE': '2560x1600'}},
  'start': {'': cairo},
  'settings': {'': cairo},
  'sync-pages': {'': cairo},
  'windows': {'': cairo},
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
  'saving': ['-Wl,--wrap=gtk_native_dialog_show,--wrap=gtk_file_chooser_get_file'],
  'random': [
    '-Wl,--wrap=wg_compat_choose,--wrap=g_file_read_link,--wrap=g_task_run_in_thread',
    '-Wl,--wrap=g_file_monitor_file,--wrap=g_file_monitor_directory',
    '-rdynamic',
  ],
}
own_sources = {'random': ['../support/test-fence.c', '../support/test-lockstep.c']}
foreach name, runs : window_tests
  program = executable('test-' + name, 'test-' + name + '.c', own_sources.get(name, []),
    link_args: wrapped.get(name, []),
    link_with: window_support_lib,
    dependencies: [support_dep, app_dep],
    build_by_default: false,
  )
  foreach suffix, variables : runs
    # One at a time: two xvfb-runs can pick the same display.
    test(name + suffix, with_display,
      args: program,
      depends: [cli, sample],
      env: test_variables + variables,
      is_parallel: false,
      protocol: 'tap',
      suite: 'app',
      # The walk of the accessibility tree is thousands of round trips, slow on a busy machine.
      timeout: name == 'access' ? 600 : 300,
    )
  endforeach
endforeach
