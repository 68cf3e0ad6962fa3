core_sources += files(
  'wg-deflate.c',
  'wg-png-decode.c',
  'wg-png-encode.c',
  'wg-png-texture.c',
  'wg-png.c',
)
