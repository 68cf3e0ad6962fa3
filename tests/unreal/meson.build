unit_tests += [
  'unreal/classes',
  'unreal/fonts',
  'unreal/levels',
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
