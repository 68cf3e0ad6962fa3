core_sources += files(
  'wg-byte-search.c',
  'wg-cache.c',
  'wg-content-hash.c',
  'wg-error.c',
  'wg-field-map.c',
  'wg-field.c',
  'wg-job.c',
  'wg-key-values.c',
  'wg-locale.c',
  'wg-parallel.c',
  'wg-path.c',
  'wg-problems.c',
  'wg-reader.c',
  'wg-sandbox.c',
  'wg-source.c',
  'wg-text-file.c',
  'wg-text.c',
)

subdir('json')
subdir('output')
subdir('table')
