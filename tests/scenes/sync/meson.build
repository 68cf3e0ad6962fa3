unit_tests += [
  'scenes/sync/host',
  'scenes/sync/packets',
  'scenes/sync/recordings',
  'scenes/sync/replica',
  'scenes/sync/sharing',
]
