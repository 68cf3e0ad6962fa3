unit_tests += [
  'archives/archive-commands',
  'archives/bad-archives',
]

subdir('ui')
