window_tests += [
  'packs/ui/audit',
  'packs/ui/pack-page',
]
