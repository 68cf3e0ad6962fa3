core_sources += files(
  'wg-fire.c',
  'wg-ice.c',
  'wg-kernels-avx2.c',
  'wg-kernels-avx512.c',
  'wg-kernels-sse2.c',
  'wg-kernels.c',
  'wg-random.c',
  'wg-schedule.c',
  'wg-sim-edit.c',
  'wg-sim-explain.c',
  'wg-sim-frame.c',
  'wg-sim-notes.c',
  'wg-sim-spec.c',
  'wg-sim-state.c',
  'wg-sim.c',
  'wg-sparks.c',
  'wg-timeline.c',
  'wg-water.c',
)

# The reference is what the tuned paths are checked and measured against, so it stays scalar.
sim_reference_sources = files('wg-kernels-scalar.c')
sim_reference_lib = static_library('waterglass-sim-reference', sim_reference_sources,
  c_args: cc.get_supported_arguments('-fno-tree-vectorize', '-fno-tree-slp-vectorize'),
  dependencies: core_deps,
  include_directories: includes,
)
