window_tests += [
  'bsp/ui/map-pages',
  'bsp/ui/table-pages',
]
