core_sources += files(
  'wg-audio.c',
  'wg-mpeg.c',
  'wg-sound-inspect.c',
  'wg-sound-types.c',
)

subdir('ui')
