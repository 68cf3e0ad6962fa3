window_tests += [
  'scenes/ui/scene-pages',
  'scenes/ui/sync-pages',
]
