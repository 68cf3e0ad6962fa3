core_sources += files(
  'wg-class-inspect.c',
  'wg-class-report.c',
  'wg-class-summary.c',
  'wg-class.c',
  'wg-declarations.c',
  'wg-inherited-fields.c',
  'wg-members.c',
  'wg-script-text.c',
  'wg-script-types.c',
)

subdir('ui')
