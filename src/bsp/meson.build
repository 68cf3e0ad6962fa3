core_sources += files(
  'wg-bsp-node.c',
  'wg-game-child-node.c',
  'wg-light-atlas.c',
  'wg-lightmap-view.c',
  'wg-lump-node.c',
  'wg-map-content.c',
  'wg-map-part-node.c',
  'wg-map-search.c',
  'wg-map-texture.c',
  'wg-maps.c',
  'wg-overview.c',
)

subdir('cli')
subdir('diff')
subdir('entities')
subdir('format')
subdir('level')
subdir('records')
subdir('ui')
subdir('water')
subdir('world')
