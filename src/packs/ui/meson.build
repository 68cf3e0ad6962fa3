ui_sources += files(
  'wg-audit-cell.c',
  'wg-audit-item.c',
  'wg-audit-jobs.c',
  'wg-audit-page.c',
  'wg-audit-review.c',
  'wg-audit-run.c',
  'wg-audit-table.c',
  'wg-compare-page.c',
  'wg-compare-pane.c',
  'wg-coverage-pane.c',
  'wg-packs-ui.c',
)

ui_templates += [
  'packs/ui/wg-audit-page.ui',
  'packs/ui/wg-compare-page.ui',
  'packs/ui/wg-compare-pane.ui',
  'packs/ui/wg-coverage-pane.ui',
]
