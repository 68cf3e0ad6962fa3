unit_tests += [
  'pictures/game-palettes',
  'pictures/materials',
  'pictures/picture-files',
  'pictures/real-pictures',
]

subdir('ui')
