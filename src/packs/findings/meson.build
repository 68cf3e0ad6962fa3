core_sources += files(
  'wg-comparison.c',
  'wg-find-colour.c',
  'wg-find-edges.c',
  'wg-find-likeness.c',
  'wg-find-seam.c',
  'wg-finding.c',
  'wg-pairing.c',
)
