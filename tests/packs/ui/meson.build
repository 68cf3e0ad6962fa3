window_tests += [
  'packs/ui/audit',
]
