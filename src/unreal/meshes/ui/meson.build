ui_sources += files(
  'wg-mesh-page.c',
  'wg-mesh-player.c',
  'wg-slot-panel.c',
)

ui_templates += [
  'unreal/meshes/ui/wg-mesh-page.ui',
  'unreal/meshes/ui/wg-slot-panel.ui',
]
