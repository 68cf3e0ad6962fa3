core_sources += files(
  'wg-mend.c',
  'wg-repair-colour.c',
  'wg-repair-edges.c',
  'wg-repair-seam.c',
)
