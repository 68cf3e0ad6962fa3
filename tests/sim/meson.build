unit_tests += [
  'sim/rules',
  'sim/timeline',
  'sim/vectors',
]
