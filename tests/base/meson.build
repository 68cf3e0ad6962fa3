unit_tests += [
  'base/json-file',
  'base/layers',
  'base/layout',
  'base/reader',
  'base/table-query',
  'base/text',
]
