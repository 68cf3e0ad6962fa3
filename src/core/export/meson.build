core_sources += files(
  'wg-bulk-export.c',
  'wg-export-raw.c',
  'wg-output-guard.c',
)
