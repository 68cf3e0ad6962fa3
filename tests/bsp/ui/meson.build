window_tests += [
  'bsp/ui/map-pages',
]
