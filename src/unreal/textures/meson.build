core_sources += files(
  'wg-animations.c',
  'wg-pack.c',
  'wg-still.c',
  'wg-stored-texture.c',
  'wg-timeline-loader.c',
  'wg-unreal-texture.c',
  'wg-unreal-timeline.c',
)
