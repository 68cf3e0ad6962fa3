core_sources += files(
  'wg-displacement.c',
  'wg-map-face.c',
  'wg-map-geometry.c',
  'wg-polygon-faces.c',
  'wg-quake3-faces.c',
  'wg-record-array.c',
  'wg-respawn-faces.c',
)
