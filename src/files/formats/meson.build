core_sources += files(
  'wg-pak.c',
  'wg-vpk.c',
  'wg-wad.c',
  'wg-zip.c',
)
