core_sources += files(
  'wg-font-view.c',
  'wg-font.c',
)

subdir('ui')
