ui_sources += files(
  'wg-fields-pane.c',
  'wg-hex-pane.c',
  'wg-hex-values.c',
  'wg-hex-view.c',
  'wg-node-row.c',
  'wg-search-results.c',
  'wg-tree-pane.c',
  'wg-tree-rows.c',
)

ui_templates += [
  'shell/panes/wg-fields-pane.ui',
  'shell/panes/wg-hex-pane.ui',
  'shell/panes/wg-search-results.ui',
  'shell/panes/wg-tree-pane.ui',
]
