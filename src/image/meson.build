core_sources += files(
  'wg-bleed.c',
  'wg-byte-texture.c',
  'wg-export-picture.c',
  'wg-image-cache.c',
  'wg-image.c',
  'wg-metrics.c',
  'wg-mip-stack.c',
  'wg-picture.c',
  'wg-resample.c',
  'wg-texture.c',
)

subdir('dds')
subdir('png')
