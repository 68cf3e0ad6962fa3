core_sources += files(
  'wg-animations.c',
  'wg-masked-use.c',
  'wg-pack-choices.c',
  'wg-pack.c',
  'wg-rebuilt.c',
  'wg-replacement.c',
  'wg-still.c',
  'wg-stored-texture.c',
  'wg-target.c',
  'wg-timeline-loader.c',
  'wg-unreal-texture.c',
  'wg-unreal-timeline.c',
)
