unit_tests += [
  'render/facets',
]
