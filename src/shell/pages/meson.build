ui_sources += files(
  'wg-details-page.c',
  'wg-gallery-page.c',
  'wg-page-stack.c',
  'wg-page.c',
  'wg-picture-page.c',
  'wg-start-page.c',
  'wg-text-page.c',
  'wg-view-page.c',
)

ui_templates += [
  'shell/pages/wg-details-page.ui',
  'shell/pages/wg-gallery-page.ui',
  'shell/pages/wg-picture-page.ui',
  'shell/pages/wg-start-page.ui',
  'shell/pages/wg-text-page.ui',
  'shell/pages/wg-view-page.ui',
]

subdir('level')
