ui_sources += files(
  'wg-layer-switches.c',
  'wg-surface-page.c',
  'wg-what-if-panel.c',
)

ui_templates += [
  'unreal/levels/ui/wg-surface-page.ui',
  'unreal/levels/ui/wg-what-if-panel.ui',
]
