core_sources += files(
  'wg-playback.c',
  'wg-sim-against.c',
  'wg-sim-difference.c',
  'wg-sim-export.c',
  'wg-sim-view.c',
  'wg-state-read.c',
  'wg-state-write.c',
)

subdir('ui')
