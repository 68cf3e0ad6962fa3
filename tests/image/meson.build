unit_tests += [
  'image/dds',
  'image/png',
]
