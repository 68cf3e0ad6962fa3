ui_sources += files(
  'wg-unreal-ui.c',
)
