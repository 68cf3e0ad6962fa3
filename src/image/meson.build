core_sources += files(
  'wg-bleed.c',
  'wg-byte-texture.c',
  'wg-colour-difference.c',
  'wg-enlarge.c',
  'wg-export-picture.c',
  'wg-image-cache.c',
  'wg-image.c',
  'wg-metrics.c',
  'wg-mip-chain.c',
  'wg-mip-stack.c',
  'wg-mipmaps.c',
  'wg-palette-finder.c',
  'wg-picture-file.c',
  'wg-picture-format.c',
  'wg-picture-formats.c',
  'wg-picture.c',
  'wg-resample.c',
  'wg-texture.c',
)

subdir('dds')
subdir('jpeg')
subdir('pcx')
subdir('png')
subdir('quake')
subdir('tga')
subdir('vtf')
