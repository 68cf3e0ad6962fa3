window_tests += [
  'archives/ui/archive-pages',
]
