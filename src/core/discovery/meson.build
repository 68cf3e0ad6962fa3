core_sources += files(
  'wg-discovery.c',
  'wg-launchers.c',
)
