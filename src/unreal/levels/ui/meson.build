ui_sources += files(
  'wg-layer-switches.c',
  'wg-level-page.c',
  'wg-pilot.c',
  'wg-surface-page.c',
  'wg-tour.c',
  'wg-wearers-panel.c',
  'wg-what-if-panel.c',
)

ui_templates += [
  'unreal/levels/ui/wg-level-page.ui',
  'unreal/levels/ui/wg-surface-page.ui',
  'unreal/levels/ui/wg-wearers-panel.ui',
  'unreal/levels/ui/wg-what-if-panel.ui',
]
