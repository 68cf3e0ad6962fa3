core_sources += files(
  'wg-file-lock.c',
  'wg-output-folder.c',
  'wg-output-format.c',
  'wg-output-record.c',
  'wg-output.c',
)
