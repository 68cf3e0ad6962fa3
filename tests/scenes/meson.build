unit_tests += [
  'scenes/nova-files',
  'scenes/nova-pictures',
  'scenes/scenes',
]

subdir('sync')
subdir('ui')
