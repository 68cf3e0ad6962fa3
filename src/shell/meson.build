ui_sources += files(
  'wg-application.c',
  'wg-compat-dialogs.c',
  'wg-compat-files.c',
  'wg-compat.c',
  'wg-opening.c',
  'wg-recent.c',
  'wg-save.c',
  'wg-settings.c',
  'wg-shell-registry.c',
  'wg-workspace.c',
)

subdir('pages')
subdir('panes')
subdir('widgets')
subdir('window')
