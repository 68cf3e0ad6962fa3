unit_tests += [
  'unreal/actors',
  'unreal/classes',
  'unreal/dumps',
  'unreal/fonts',
  'unreal/game-builds',
  'unreal/levels',
  'unreal/mesh-views',
  'unreal/meshes',
  'unreal/moving',
  'unreal/packages',
  'unreal/real-levels',
  'unreal/real-objects',
  'unreal/simulate',
  'unreal/sounds',
  'unreal/states',
  'unreal/unreal',
  'unreal/used-by',
]

subdir('ui')
