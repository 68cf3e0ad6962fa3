core_sources += files(
  'wg-canvas.c',
  'wg-label.c',
  'wg-rulers.c',
  'wg-view.c',
)
