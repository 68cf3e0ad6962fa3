unit_tests += [
  'bsp/bsp-directory',
  'bsp/bsp-variants',
  'bsp/map-commands',
  'bsp/map-layouts',
  'bsp/real-maps',
  'bsp/water-bodies',
]

subdir('ui')
