ui_sources += files(
  'wg-pictures-ui.c',
)
