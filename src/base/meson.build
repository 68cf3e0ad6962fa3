core_sources += files(
  'wg-error.c',
  'wg-field.c',
  'wg-image.c',
  'wg-json-parse.c',
  'wg-json.c',
  'wg-output.c',
  'wg-parallel.c',
  'wg-path.c',
  'wg-problems.c',
  'wg-reader.c',
  'wg-source.c',
  'wg-text.c',
)
