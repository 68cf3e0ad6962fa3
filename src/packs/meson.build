core_sources += files(
  'wg-audit-csv.c',
  'wg-audit-file.c',
  'wg-audit-html.c',
  'wg-audit.c',
  'wg-catalogue.c',
  'wg-collect.c',
  'wg-compare-view.c',
  'wg-game-folder.c',
  'wg-judge.c',
  'wg-memory-budget.c',
  'wg-pack-scan.c',
  'wg-packs.c',
  'wg-pair-finder.c',
  'wg-review-table.c',
  'wg-reviews.c',
)

subdir('cli')
subdir('findings')
subdir('ui')
