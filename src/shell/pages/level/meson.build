ui_sources += files(
  'wg-level-loader.c',
  'wg-level-look.c',
  'wg-level-page.c',
  'wg-level-panel.c',
)

ui_templates += [
  'shell/pages/level/wg-level-look.ui',
  'shell/pages/level/wg-level-page.ui',
  'shell/pages/level/wg-level-panel.ui',
]
