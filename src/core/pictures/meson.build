core_sources += files(
  'wg-mips-view.c',
  'wg-palette-view.c',
  'wg-picture-views.c',
  'wg-texture-view.c',
)
