support_lib = static_library('test-support', files('support/test-support.c'), dependencies: core_dep)
support_dep = declare_dependency(
  link_with: support_lib,
  dependencies: core_dep,
  include_directories: include_directories('.'),
)

test_env = environment({
  'G_DEBUG': 'fatal-warnings',
  'G_TEST_SRCDIR': meson.project_source_root(),
  'G_TEST_BUILDDIR': meson.project_build_root(),
  'LC_ALL': 'C.UTF-8',
})

# Each is tests/FOLDER/test-NAME.c.
unit_tests = [
  'base/reader',
]
foreach name : unit_tests
  parts = name.split('/')
  program = executable('test-' + parts[1], parts[0] / 'test-' + parts[1] + '.c',
    dependencies: support_dep,
    build_by_default: false,
  )
  test(parts[1], program, env: test_env, protocol: 'tap', suite: parts[0], timeout: 300)
endforeach
