core_sources += files(
  'wg-field-list.c',
  'wg-move.c',
  'wg-node-watch.c',
  'wg-selected-place.c',
  'wg-selection.c',
)
