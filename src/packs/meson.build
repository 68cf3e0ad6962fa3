core_sources += files(
  'wg-audit-csv.c',
  'wg-audit-html.c',
  'wg-audit.c',
  'wg-catalogue.c',
  'wg-collect.c',
  'wg-compare-view.c',
  'wg-pack-scan.c',
  'wg-packs.c',
  'wg-pair-finder.c',
  'wg-reviews.c',
)

subdir('cli')
subdir('findings')
subdir('ui')
