window_tests += [
  'unreal/ui/comparing',
  'unreal/ui/debugger',
  'unreal/ui/level-pages',
  'unreal/ui/mesh-page',
  'unreal/ui/object-pages',
]
