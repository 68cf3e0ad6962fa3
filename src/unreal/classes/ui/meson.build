ui_sources += files(
  'wg-class-page.c',
)

ui_templates += [
  'unreal/classes/ui/wg-class-page.ui',
]
