window_tests += [
  'unreal/ui/debugger',
  'unreal/ui/level-pages',
  'unreal/ui/object-pages',
]
