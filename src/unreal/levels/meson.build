core_sources += files(
  'wg-export-level.c',
  'wg-flat-surface.c',
  'wg-level-lists.c',
  'wg-level-needs.c',
  'wg-level-source.c',
  'wg-level-table.c',
  'wg-light.c',
  'wg-lightmaps.c',
  'wg-material-pictures.c',
  'wg-placeholder.c',
  'wg-resolved-material.c',
  'wg-surface-calculation.c',
  'wg-surface-view-type.c',
  'wg-surface-view.c',
  'wg-unreal-level-load.c',
  'wg-unreal-level.c',
  'wg-unreal-materials.c',
  'wg-unreal-model.c',
  'wg-unreal-world.c',
)

subdir('ui')
