core_sources += files(
  'wg-game-info.c',
  'wg-search-order.c',
  'wg-search-path.c',
)
