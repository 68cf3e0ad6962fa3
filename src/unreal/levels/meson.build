core_sources += files(
  'wg-dress.c',
  'wg-export-level.c',
  'wg-face.c',
  'wg-level-mesh.c',
  'wg-level-needs.c',
  'wg-level-source.c',
  'wg-level-table.c',
  'wg-level-view-types.c',
  'wg-level-view.c',
  'wg-level.c',
  'wg-lightmaps.c',
  'wg-material-pictures.c',
  'wg-materials.c',
  'wg-placeholder.c',
  'wg-surface-sums.c',
  'wg-surface-view.c',
)

subdir('ui')
