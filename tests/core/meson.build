unit_tests += [
  'core/discovery',
  'core/finding',
  'core/folder-jobs',
  'core/text-content',
]
