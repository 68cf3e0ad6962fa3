core_sources += files(
  'wg-codec.c',
  'wg-inflate.c',
  'wg-lzham-code.c',
  'wg-lzham-model.c',
  'wg-lzham.c',
  'wg-lzma.c',
)
