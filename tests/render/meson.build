unit_tests += [
  'render/mesh',
]
