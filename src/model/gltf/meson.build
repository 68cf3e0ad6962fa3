core_sources += files(
  'wg-gltf-file.c',
  'wg-gltf-materials.c',
  'wg-gltf-rig.c',
  'wg-gltf-writer.c',
)
