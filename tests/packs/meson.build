unit_tests += [
  'packs/accuracy',
  'packs/findings',
  'packs/packs',
]

subdir('ui')
