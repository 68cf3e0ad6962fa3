window_tests += [
  'pictures/ui/picture-pages',
]
