command_sources += files(
  'wg-cli-host.c',
  'wg-cli-join.c',
  'wg-cli-sync.c',
)
