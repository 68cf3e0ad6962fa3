core_sources += files(
  'wg-entities.c',
  'wg-entity-file-node.c',
)
