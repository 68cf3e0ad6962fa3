core_sources += files(
  'wg-json-read.c',
  'wg-json-tree.c',
  'wg-json-value.c',
  'wg-json.c',
)
