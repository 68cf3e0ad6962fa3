# The window's tests are built here because the window looks for the sample two folders above its program.
foreach path : window_tests
  name = fs.name(path)
  program = executable('test-' + name, '..' / fs.parent(path) / 'test-' + name + '.c',
    own_sources.get(name, []),
    link_args: wrapped.get(name, []),
    link_with: [window_support_lib, commands_lib],
    dependencies: [support_dep, app_dep],
    build_by_default: false,
  )
  foreach suffix, variables : window_runs.get(name, {'': cairo})
    test(name + suffix, with_display,
      args: program,
      depends: [cli, sample],
      env: test_variables + variables,
      priority: name in long_tests ? 1 : 0,
      protocol: 'tap',
      suite: [path.split('/')[0], 'window'],
      # The walk of the accessibility tree is thousands of round trips, slow on a busy machine.
      timeout: name == 'access' ? 600 : 300,
    )
  endforeach
endforeach
