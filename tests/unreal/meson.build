unit_tests += [
  'unreal/levels',
  'unreal/moving',
  'unreal/packages',
  'unreal/real-levels',
  'unreal/simulate',
  'unreal/states',
  'unreal/unreal',
]

subdir('ui')
