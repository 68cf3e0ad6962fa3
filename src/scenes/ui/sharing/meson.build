ui_sources += files(
  'wg-join-dialog.c',
  'wg-joining.c',
  'wg-share-panel.c',
  'wg-sharing.c',
  'wg-sync-bar.c',
  'wg-transfer-list.c',
)

ui_templates += [
  'scenes/ui/sharing/wg-join-dialog.ui',
  'scenes/ui/sharing/wg-share-panel.ui',
  'scenes/ui/sharing/wg-sync-bar.ui',
]
