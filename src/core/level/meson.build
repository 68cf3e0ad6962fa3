core_sources += files(
  'wg-level-view-types.c',
  'wg-level-view.c',
  'wg-level.c',
)
