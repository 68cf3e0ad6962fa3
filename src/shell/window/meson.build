ui_sources += files(
  'wg-access.c',
  'wg-export-actions.c',
  'wg-folder-offer.c',
  'wg-heap.c',
  'wg-node-actions.c',
  'wg-notice-bar.c',
  'wg-problems-button.c',
  'wg-shortcuts.c',
  'wg-tips-bar.c',
  'wg-window-actions.c',
  'wg-window-keys.c',
  'wg-window-panes.c',
  'wg-window.c',
)

ui_templates += [
  'shell/window/wg-folder-offer.ui',
  'shell/window/wg-notice-bar.ui',
  'shell/window/wg-problems-button.ui',
  'shell/window/wg-tips-bar.ui',
  'shell/window/wg-window.ui',
]
