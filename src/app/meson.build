app_sources = files(
  'wg-application.c',
  'wg-compat.c',
  'wg-details-page.c',
  'wg-export-actions.c',
  'wg-fields-pane.c',
  'wg-gallery-page.c',
  'wg-hex-pane.c',
  'wg-hex-values.c',
  'wg-hex-view.c',
  'wg-job-row.c',
  'wg-notice-bar.c',
  'wg-page-stack.c',
  'wg-page.c',
  'wg-picture-page.c',
  'wg-probe-bar.c',
  'wg-problems-button.c',
  'wg-recent.c',
  'wg-search-results.c',
  'wg-start-page.c',
  'wg-thumbnail.c',
  'wg-tree-pane.c',
  'wg-tree-rows.c',
  'wg-viewport.c',
  'wg-widgets.c',
  'wg-window-actions.c',
  'wg-window.c',
  'wg-workspace.c',
  'wg-zoom-button.c',
)

app_lib = static_library('waterglass-app', app_sources, app_resources,
  dependencies: [core_dep, gtk_deps],
)
app_dep = declare_dependency(link_whole: app_lib, dependencies: [core_dep, gtk_deps])

app = executable('waterglass', 'wg-main.c', dependencies: app_dep, install: true)
