core_sources += files(
  'wg-bc-vector.c',
  'wg-bc.c',
  'wg-bc7.c',
  'wg-dds.c',
  'wg-direct-texture.c',
  'wg-pixels.c',
)
