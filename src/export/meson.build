core_sources += files(
  'wg-audit-csv.c',
  'wg-audit-html.c',
  'wg-bleed.c',
  'wg-export-level.c',
  'wg-export-picture.c',
  'wg-export-raw.c',
  'wg-export-table.c',
  'wg-export-water.c',
  'wg-sim-against.c',
  'wg-sim-export.c',
  'wg-state-read.c',
  'wg-state-write.c',
)
