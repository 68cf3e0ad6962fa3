ui_sources += files(
  'wg-font-page.c',
)

ui_templates += [
  'unreal/fonts/ui/wg-font-page.ui',
]
