core_sources += files(
  'wg-palette-offer.c',
  'wg-picture-files.c',
  'wg-picture-node.c',
  'wg-pictures.c',
  'wg-vmt-links.c',
  'wg-vmt-node.c',
  'wg-vtf-node.c',
)

subdir('ui')
