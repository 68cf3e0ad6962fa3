window_tests += [
  'shell/access',
  'shell/browse',
  'shell/changed-files',
  'shell/interruptions',
  'shell/memory',
  'shell/random',
  'shell/saving',
  'shell/screen',
  'shell/settings',
  'shell/start',
  'shell/texel',
  'shell/windows',
]
