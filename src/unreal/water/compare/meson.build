core_sources += files(
  'wg-comparison.c',
  'wg-difference.c',
  'wg-dump.c',
  'wg-hint.c',
  'wg-reference.c',
)
