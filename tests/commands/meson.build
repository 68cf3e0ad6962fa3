unit_tests += [
  'commands/as-saved',
  'commands/commands',
  'commands/corpus',
  'commands/damage',
  'commands/limits',
  'commands/lost-work',
  'commands/outputs',
  'commands/render',
]
