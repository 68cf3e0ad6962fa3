core_sources += files(
  'wg-address.c',
  'wg-check.c',
  'wg-context.c',
  'wg-core.c',
  'wg-document.c',
  'wg-file-listing.c',
  'wg-file-node.c',
  'wg-folder-node.c',
  'wg-formats.c',
  'wg-game-files.c',
  'wg-inspection.c',
  'wg-namesakes.c',
  'wg-node-inspect.c',
  'wg-node.c',
  'wg-plain-node.c',
  'wg-registry.c',
  'wg-relation.c',
  'wg-request.c',
  'wg-search.c',
)

subdir('discovery')
subdir('export')
subdir('level')
subdir('pictures')
subdir('selection')
subdir('text')
