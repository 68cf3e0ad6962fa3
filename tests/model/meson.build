unit_tests += [
  'model/camera',
  'model/gltf-writer',
  'model/obj-writer',
  'model/pick',
]
