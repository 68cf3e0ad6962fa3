# Each is bench-NAME.c, and has a pair of markers in docs/performance.md: see build-aux/benchmarks.
benchmarks = [
  'archives',
  'build',
  'dds',
  'export',
  'level',
  'maps',
  'memory',
  'scale',
  'scene',
  'sim',
  'used-by',
  'window',
]

report_lib = static_library('bench-report', 'bench-report.c',
  dependencies: support_dep,
  build_by_default: false,
)
foreach name : benchmarks
  has_window = name in ['memory', 'window']
  program = executable('bench-' + name, 'bench-' + name + '.c',
    link_with: has_window ? [report_lib, window_support_lib] : report_lib,
    dependencies: has_window ? [support_dep, app_dep] : support_dep,
    build_by_default: false,
  )
  benchmark(name, has_window ? with_display : program,
    args: has_window ? program : [],
    depends: [cli, sample],
    env: test_env,
    timeout: 1200,
    verbose: true,
  )
endforeach
