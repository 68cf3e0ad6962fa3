core_sources += files(
  'wg-mips-view.c',
  'wg-palette-view.c',
  'wg-picture-request.c',
  'wg-picture-view-types.c',
  'wg-picture-views.c',
  'wg-texture-view.c',
)
