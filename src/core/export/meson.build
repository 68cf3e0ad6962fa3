core_sources += files(
  'wg-bulk-export.c',
  'wg-bulk-kinds.c',
  'wg-common-exporters.c',
  'wg-export-raw.c',
  'wg-exporting.c',
  'wg-output-guard.c',
)
