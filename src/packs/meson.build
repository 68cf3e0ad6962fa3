core_sources += files(
  'wg-audit-csv.c',
  'wg-audit-file.c',
  'wg-audit-html.c',
  'wg-audit.c',
  'wg-catalogue.c',
  'wg-compare-view.c',
  'wg-file-name.c',
  'wg-game-folder.c',
  'wg-judge.c',
  'wg-memory-budget.c',
  'wg-near-names.c',
  'wg-original.c',
  'wg-originals-export.c',
  'wg-pack-scan.c',
  'wg-pack-zip.c',
  'wg-packs.c',
  'wg-pair-finder.c',
  'wg-review-table.c',
  'wg-reviews.c',
)

subdir('build')
subdir('cli')
subdir('findings')
subdir('mend')
subdir('packages')
subdir('ui')
