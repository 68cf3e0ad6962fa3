core_sources += files(
  'wg-export-water.c',
  'wg-tile-map-view.c',
  'wg-water-bodies.c',
  'wg-water-checks.c',
  'wg-water-load.c',
  'wg-water-model.c',
  'wg-water-tiles.c',
  'wg-water-view-types.c',
  'wg-wave-sheet-view.c',
)
