command_sources += files(
  'wg-cli-simulate.c',
  'wg-cli-surfaces.c',
)
