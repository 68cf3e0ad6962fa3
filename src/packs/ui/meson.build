ui_sources += files(
  'wg-audit-cell.c',
  'wg-audit-item.c',
  'wg-audit-jobs.c',
  'wg-audit-list.c',
  'wg-audit-page.c',
  'wg-audit-session.c',
  'wg-audit-table.c',
  'wg-compare-page.c',
  'wg-compare-pane.c',
  'wg-coverage-pane.c',
  'wg-packs-ui.c',
  'wg-review-pane.c',
  'wg-verdict-bar.c',
)

ui_templates += [
  'packs/ui/wg-audit-page.ui',
  'packs/ui/wg-compare-page.ui',
  'packs/ui/wg-compare-pane.ui',
  'packs/ui/wg-coverage-pane.ui',
  'packs/ui/wg-review-pane.ui',
  'packs/ui/wg-verdict-bar.ui',
]
