command_sources += files(
  'wg-cli-actors.c',
  'wg-cli-against.c',
  'wg-cli-find-script.c',
  'wg-cli-simulate.c',
  'wg-cli-surfaces.c',
)
