core_sources += files(
  'wg-obj-names.c',
)
