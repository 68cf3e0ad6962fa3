fuzz_sources = files('fuzz-archives.c', 'fuzz-exercise.c', 'fuzz-objects.c', 'fuzz-pictures.c', 'fuzz-seeds.c', 'fuzz-targets.c')

# The mutation test has a build of the sources to itself, so that every run of the tests has it.
if get_option('b_sanitize') == 'none'
  sanitise = ['-fsanitize=address,undefined', '-fno-sanitize-recover=all']
  mutation = executable('test-mutation',
    'test-mutation.c', fuzz_sources, core_sources, builder_sources, sim_reference_sources, support_sources,
    dependencies: core_deps,
    include_directories: [includes, include_directories('..')],
    c_args: sanitise + ['-O1', '-g1'],
    c_pch: core_pch,
    link_args: sanitise,
    build_by_default: false,
  )
else
  mutation = executable('test-mutation', 'test-mutation.c', fuzz_sources,
    dependencies: support_dep,
    build_by_default: false,
  )
endif
test('mutation', mutation, env: test_env, protocol: 'tap', suite: 'fuzz', timeout: 600, priority: 1)

# Only build-aux/fuzz links this, in a folder where Clang has instrumented everything.
executable('fuzzer', 'fuzzer.c', fuzz_sources,
  dependencies: support_dep,
  link_args: '-fsanitize=fuzzer',
  build_by_default: false,
)
