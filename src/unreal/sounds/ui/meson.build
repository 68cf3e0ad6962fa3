ui_sources += files(
  'wg-audio-player.c',
  'wg-sound-page.c',
)

ui_templates += [
  'unreal/sounds/ui/wg-sound-page.ui',
]
