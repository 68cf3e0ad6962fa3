ui_sources += files(
  'wg-subjects-ui.c',
)
