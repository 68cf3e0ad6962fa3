core_sources += files(
  'wg-lump-picture.c',
  'wg-miptex.c',
  'wg-wal.c',
)
