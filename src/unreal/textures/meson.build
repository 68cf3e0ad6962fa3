core_sources += files(
  'wg-animations.c',
  'wg-pack.c',
  'wg-still.c',
  'wg-unreal-texture.c',
  'wg-unreal-timeline.c',
)
