core_sources += files(
  'wg-archive-families.c',
  'wg-archive-node.c',
  'wg-archives.c',
  'wg-extract.c',
)
