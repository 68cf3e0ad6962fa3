command_sources += files(
  'wg-cli-level.c',
)
