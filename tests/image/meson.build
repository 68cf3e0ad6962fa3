unit_tests += [
  'image/dds',
  'image/filters',
  'image/png',
]
