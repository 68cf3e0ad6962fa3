core_sources += files(
  'wg-mesh-report.c',
  'wg-pose.c',
  'wg-rotation.c',
  'wg-unreal-mesh.c',
)
