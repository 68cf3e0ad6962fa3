core_sources += files(
  'wg-mesh-cover.c',
  'wg-mesh-faces.c',
  'wg-mesh-layout-view.c',
  'wg-mesh-report.c',
  'wg-mesh-rig.c',
  'wg-mesh-types.c',
  'wg-mesh-view.c',
  'wg-pose.c',
  'wg-rotation.c',
  'wg-skin.c',
  'wg-textured-mesh.c',
  'wg-unreal-mesh.c',
)

subdir('ui')
