core_sources += files(
  'wg-guesses.c',
  'wg-light-blocks.c',
  'wg-light-samples.c',
  'wg-lump-link.c',
  'wg-lump-names.c',
  'wg-lump-table.c',
  'wg-ranges.c',
  'wg-table-work.c',
)
