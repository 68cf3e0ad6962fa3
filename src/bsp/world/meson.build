core_sources += files(
  'wg-map-model.c',
  'wg-map-placement.c',
  'wg-map-world.c',
)

subdir('geometry')
subdir('light')
subdir('materials')
