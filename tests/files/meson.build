unit_tests += [
  'files/codecs',
  'files/paths',
  'files/real-archives',
  'files/search-order',
]
