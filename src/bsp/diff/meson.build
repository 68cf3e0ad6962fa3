core_sources += files(
  'wg-entity-diff.c',
  'wg-map-diff.c',
)
