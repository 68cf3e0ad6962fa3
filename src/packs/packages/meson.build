core_sources += files(
  'wg-package-diff.c',
  'wg-rebuilt-rows.c',
)
