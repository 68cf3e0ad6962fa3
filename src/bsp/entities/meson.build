core_sources += files(
  'wg-entities.c',
  'wg-entity-file-node.c',
  'wg-entity-table.c',
  'wg-entity-text.c',
)
