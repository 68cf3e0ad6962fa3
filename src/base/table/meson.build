core_sources += files(
  'wg-cell-text.c',
  'wg-column-types.c',
  'wg-export-table.c',
  'wg-filter-parse.c',
  'wg-filter.c',
  'wg-range.c',
  'wg-record-layout.c',
  'wg-rows.c',
  'wg-sort.c',
  'wg-strides.c',
  'wg-table.c',
)
