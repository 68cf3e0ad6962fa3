unit_tests += [
  'sim/engines',
  'sim/rules',
  'sim/timeline',
  'sim/vectors',
]
