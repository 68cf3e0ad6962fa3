unit_tests += [
  'bsp/bsp-directory',
  'bsp/bsp-variants',
  'bsp/lightmaps',
  'bsp/map-commands',
  'bsp/map-diff',
  'bsp/map-layouts',
  'bsp/map-records',
  'bsp/real-maps',
  'bsp/water-bodies',
]

subdir('ui')
