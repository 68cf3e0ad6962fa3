core_sources += files(
  'wg-text-content.c',
  'wg-text-exporter.c',
  'wg-text-node.c',
)
