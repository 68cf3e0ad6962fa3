command_sources += files(
  'wg-cli-diff.c',
  'wg-cli-faces.c',
  'wg-cli-map.c',
  'wg-cli-records.c',
  'wg-cli-stream.c',
  'wg-cli-water-bodies.c',
)
