core_sources += files(
  'wg-entity-list.c',
  'wg-face-list.c',
  'wg-face-picture.c',
  'wg-map-caveats.c',
  'wg-map-changes.c',
  'wg-map-layers.c',
  'wg-map-level.c',
  'wg-map-selection.c',
  'wg-material-list.c',
  'wg-water-list.c',
)
