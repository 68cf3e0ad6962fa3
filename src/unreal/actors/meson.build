core_sources += files(
  'wg-actor-layers.c',
  'wg-actor-list.c',
  'wg-actor-parts.c',
  'wg-actor-values.c',
  'wg-actors.c',
  'wg-mesh-light.c',
  'wg-mover.c',
)
