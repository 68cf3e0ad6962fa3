command_sources += files(
  'wg-cli-simulate.c',
)
