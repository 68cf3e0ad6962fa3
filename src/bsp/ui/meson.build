ui_sources += files(
  'wg-byte-image-page.c',
  'wg-layout-bar.c',
  'wg-lump-strip.c',
  'wg-map-diff-page.c',
  'wg-map-export.c',
  'wg-maps-ui.c',
  'wg-overview-page.c',
  'wg-records-page.c',
  'wg-water-card.c',
  'wg-water-page.c',
)

ui_templates += [
  'bsp/ui/wg-byte-image-page.ui',
  'bsp/ui/wg-layout-bar.ui',
  'bsp/ui/wg-map-diff-page.ui',
  'bsp/ui/wg-overview-page.ui',
  'bsp/ui/wg-records-page.ui',
  'bsp/ui/wg-water-card.ui',
  'bsp/ui/wg-water-page.ui',
]
