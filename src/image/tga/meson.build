core_sources += files(
  'wg-tga.c',
)
