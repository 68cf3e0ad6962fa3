core_sources += files(
  'wg-obj-materials.c',
  'wg-scene-asset.c',
  'wg-scene-check.c',
  'wg-scene-editor.c',
  'wg-scene-folders.c',
  'wg-scene-import.c',
  'wg-scene-node.c',
  'wg-scene-object-node.c',
  'wg-scene-save.c',
  'wg-scene-space.c',
  'wg-scene.c',
  'wg-scenes.c',
)

subdir('cli')
subdir('nova')
subdir('sync')
subdir('ui')
subdir('view')
