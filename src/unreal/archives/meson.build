core_sources += files(
  'wg-download-cache.c',
  'wg-umod.c',
  'wg-uz-codec.c',
  'wg-uz.c',
)
