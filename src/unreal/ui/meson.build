ui_sources += files(
  'wg-game-textures.c',
  'wg-unreal-ui.c',
)
