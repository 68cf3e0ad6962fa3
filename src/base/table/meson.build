core_sources += files(
  'wg-export-table.c',
  'wg-range.c',
  'wg-record-layout.c',
  'wg-table.c',
)
