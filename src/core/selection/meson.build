core_sources += files(
  'wg-field-list.c',
  'wg-node-watch.c',
  'wg-selection-place.c',
  'wg-selection.c',
)
