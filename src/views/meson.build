core_sources += files(
  'wg-canvas.c',
  'wg-compare-view.c',
  'wg-label.c',
  'wg-mips-view.c',
  'wg-palette-view.c',
  'wg-picture-views.c',
  'wg-rulers.c',
  'wg-sim-view.c',
  'wg-texture-view.c',
  'wg-tile-map-view.c',
  'wg-view.c',
  'wg-wave-sheet-view.c',
)
