core_sources += files(
  'wg-export-address.c',
  'wg-fire-library.c',
  'wg-game.c',
  'wg-games.c',
  'wg-neighbours.c',
  'wg-object-node.c',
  'wg-package-index.c',
  'wg-package-node.c',
  'wg-package-tree.c',
  'wg-unreal.c',
)

subdir('actors')
subdir('archives')
subdir('classes')
subdir('cli')
subdir('fonts')
subdir('levels')
subdir('meshes')
subdir('package')
subdir('sounds')
subdir('textures')
subdir('ui')
subdir('usage')
subdir('water')
