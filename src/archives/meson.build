core_sources += files(
  'wg-archive-node.c',
  'wg-archives.c',
  'wg-extract.c',
)
