unit_tests += [
  'scenes/nova-files',
  'scenes/nova-pictures',
  'scenes/obj-materials',
  'scenes/scenes',
]

subdir('sync')
subdir('ui')
