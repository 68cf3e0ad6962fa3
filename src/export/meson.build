core_sources += files(
  'wg-export-picture.c',
  'wg-export-raw.c',
)
