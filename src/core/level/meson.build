core_sources += files(
  'wg-level-cover.c',
  'wg-level-item.c',
  'wg-level-layer.c',
  'wg-level-list.c',
  'wg-level-view-types.c',
  'wg-level-view.c',
  'wg-level.c',
)
