core_sources += files(
  'wg-used-by.c',
  'wg-uses.c',
)
