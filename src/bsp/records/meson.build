core_sources += files(
  'wg-guesses.c',
  'wg-lump-link.c',
  'wg-lump-table.c',
  'wg-ranges.c',
  'wg-table-work.c',
)
