core_sources += files(
  'wg-jpeg.c',
)
