ui_sources += files(
  'wg-camera-controller.c',
  'wg-clock.c',
  'wg-job-row.c',
  'wg-match-list.c',
  'wg-options-button.c',
  'wg-player.c',
  'wg-probe-bar.c',
  'wg-relation-list.c',
  'wg-table-paint.c',
  'wg-table-view.c',
  'wg-text-view.c',
  'wg-thumbnail.c',
  'wg-transport.c',
  'wg-viewport.c',
  'wg-widgets.c',
  'wg-zoom-button.c',
)

ui_templates += [
  'shell/widgets/wg-job-row.ui',
  'shell/widgets/wg-match-list.ui',
  'shell/widgets/wg-transport.ui',
  'shell/widgets/wg-zoom-button.ui',
]
