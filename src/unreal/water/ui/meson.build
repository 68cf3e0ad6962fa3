ui_sources += files(
  'wg-comparison-bar.c',
  'wg-debugger.c',
  'wg-explain-panel.c',
  'wg-plot.c',
  'wg-sim-clock.c',
  'wg-sim-edits.c',
  'wg-sim-files.c',
  'wg-sim-menus.c',
  'wg-sim-notice.c',
  'wg-sim-page.c',
  'wg-slots-panel.c',
  'wg-tuning-panel.c',
)

ui_templates += [
  'unreal/water/ui/wg-comparison-bar.ui',
  'unreal/water/ui/wg-explain-panel.ui',
  'unreal/water/ui/wg-sim-notice.ui',
  'unreal/water/ui/wg-sim-page.ui',
  'unreal/water/ui/wg-slots-panel.ui',
  'unreal/water/ui/wg-tuning-panel.ui',
]
