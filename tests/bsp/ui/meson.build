window_tests += [
  'bsp/ui/map-level',
  'bsp/ui/map-pages',
  'bsp/ui/table-pages',
]
