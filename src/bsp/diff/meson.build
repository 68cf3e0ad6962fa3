core_sources += files(
  'wg-align.c',
  'wg-change.c',
  'wg-entity-diff.c',
  'wg-entity-matching.c',
  'wg-map-diff.c',
  'wg-match.c',
  'wg-record-diff.c',
)
