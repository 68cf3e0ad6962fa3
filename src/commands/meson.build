command_sources += files(
  'wg-cli-check.c',
  'wg-cli-export.c',
  'wg-cli-list.c',
  'wg-cli-options.c',
  'wg-cli-render.c',
  'wg-cli-report.c',
  'wg-cli-run.c',
  'wg-cli-show.c',
  'wg-cli-used-by.c',
  'wg-cli.c',
)
