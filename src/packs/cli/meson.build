command_sources += files(
  'wg-cli-audit.c',
  'wg-cli-collect.c',
  'wg-cli-compare.c',
  'wg-cli-package-diff.c',
  'wg-pack-commands.c',
)
