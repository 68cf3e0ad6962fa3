core_sources += files(
  'wg-map-materials.c',
  'wg-map-pictures.c',
  'wg-shader-script.c',
)
