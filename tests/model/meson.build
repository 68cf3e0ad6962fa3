unit_tests += [
  'model/camera',
  'model/obj-writer',
  'model/pick',
]
