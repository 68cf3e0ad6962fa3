core_sources += files(
  'wg-scene-lens.c',
  'wg-scene-paint.c',
  'wg-scene-view-types.c',
  'wg-scene-view.c',
  'wg-uv-view.c',
)
