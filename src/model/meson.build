core_sources += files(
  'wg-bvh.c',
  'wg-camera.c',
  'wg-material.c',
  'wg-mesh.c',
  'wg-model.c',
  'wg-obj-writer.c',
  'wg-pick.c',
  'wg-quaternion.c',
  'wg-rig.c',
)

subdir('gltf')
