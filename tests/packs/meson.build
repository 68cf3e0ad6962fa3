unit_tests += [
  'packs/accuracy',
  'packs/build',
  'packs/findings',
  'packs/originals',
  'packs/packs',
  'packs/reviews',
  'packs/targets',
]

subdir('ui')
