core_sources += files(
  'wg-picture-nodes.c',
  'wg-pictures.c',
)
