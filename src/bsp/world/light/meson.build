core_sources += files(
  'wg-light-paint.c',
  'wg-map-light.c',
)
