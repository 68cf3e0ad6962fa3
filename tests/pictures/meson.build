unit_tests += [
  'pictures/real-pictures',
]
