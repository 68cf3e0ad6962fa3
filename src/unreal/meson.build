core_sources += files(
  'wg-export-address.c',
  'wg-game.c',
  'wg-games.c',
  'wg-object-node.c',
  'wg-package-index.c',
  'wg-package-node.c',
  'wg-package-tree.c',
  'wg-references.c',
  'wg-unreal.c',
)

subdir('archives')
subdir('cli')
subdir('levels')
subdir('package')
subdir('textures')
subdir('ui')
subdir('water')
