core_sources += files(
  'wg-bc-avx2.c',
  'wg-bc-encode.c',
  'wg-bc-portable.c',
  'wg-bc.c',
  'wg-bc7.c',
  'wg-dds-encode.c',
  'wg-dds.c',
  'wg-direct-texture.c',
  'wg-pixels.c',
)
