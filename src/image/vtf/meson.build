core_sources += files(
  'wg-vmt.c',
  'wg-vtf-formats.c',
  'wg-vtf.c',
)
