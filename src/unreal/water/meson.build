core_sources += files(
  'wg-comparer.c',
  'wg-playback.c',
  'wg-sim-export.c',
  'wg-sim-runner.c',
  'wg-sim-view.c',
  'wg-state-read.c',
  'wg-state-write.c',
)

subdir('compare')
subdir('ui')
