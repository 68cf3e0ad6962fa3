core_sources += files(
  'wg-moving-texture.c',
  'wg-scene-camera.c',
  'wg-scene-grid.c',
  'wg-scene-model.c',
  'wg-scene-view-types.c',
  'wg-scene-view.c',
  'wg-uv-view.c',
)
