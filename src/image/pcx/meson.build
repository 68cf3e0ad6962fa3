core_sources += files(
  'wg-pcx.c',
)
