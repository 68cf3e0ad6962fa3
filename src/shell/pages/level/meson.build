ui_sources += files(
  'wg-level-loader.c',
  'wg-level-page.c',
)

ui_templates += [
  'shell/pages/level/wg-level-page.ui',
]
