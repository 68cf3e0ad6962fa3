core_sources += files(
  'wg-json-file.c',
  'wg-json-read.c',
  'wg-json-tree.c',
  'wg-json.c',
  'wg-scene-text.c',
)
