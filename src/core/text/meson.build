core_sources += files(
  'wg-text-content.c',
)
