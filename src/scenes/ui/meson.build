ui_sources += files(
  'wg-inspector.c',
  'wg-new-scene.c',
  'wg-object-drag.c',
  'wg-scene-actions.c',
  'wg-scene-adding.c',
  'wg-scene-manager.c',
  'wg-scene-menus.c',
  'wg-scene-page.c',
  'wg-scene-saving.c',
  'wg-scenes-ui.c',
  'wg-shape-notes.c',
  'wg-shape-page.c',
)

ui_templates += [
  'scenes/ui/wg-inspector.ui',
  'scenes/ui/wg-scene-page.ui',
  'scenes/ui/wg-shape-page.ui',
]

subdir('sharing')
