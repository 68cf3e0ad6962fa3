unit_tests += [
  'bsp/bsp-directory',
  'bsp/bsp-variants',
  'bsp/lightmaps',
  'bsp/map-commands',
  'bsp/map-diff',
  'bsp/map-layouts',
  'bsp/map-materials',
  'bsp/map-records',
  'bsp/map-worlds',
  'bsp/real-maps',
  'bsp/real-worlds',
  'bsp/water-bodies',
]

subdir('ui')
