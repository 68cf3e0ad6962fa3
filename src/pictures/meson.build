core_sources += files(
  'wg-picture-files.c',
  'wg-picture-node.c',
  'wg-pictures.c',
  'wg-vtf-node.c',
)
