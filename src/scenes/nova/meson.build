core_sources += files(
  'wg-nova-colour.c',
  'wg-nova-keys.c',
  'wg-nova-match.c',
  'wg-nova-object.c',
  'wg-nova-shapes.c',
  'wg-nova-world.c',
  'wg-obj.c',
  'wg-png-nova.c',
)
