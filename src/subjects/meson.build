core_sources += files(
  'wg-subjects.c',
)

subdir('ui')
