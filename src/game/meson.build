core_sources += files(
  'wg-game.c',
  'wg-games.c',
  'wg-image-cache.c',
  'wg-package-index.c',
  'wg-picture.c',
  'wg-png-texture.c',
  'wg-references.c',
  'wg-still.c',
  'wg-texture.c',
  'wg-unreal-texture.c',
  'wg-unreal-timeline.c',
)
