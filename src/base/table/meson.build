core_sources += files(
  'wg-export-table.c',
  'wg-record-layout.c',
  'wg-table.c',
)
