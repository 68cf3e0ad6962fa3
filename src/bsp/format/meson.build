core_sources += files(
  'wg-bsp-extent.c',
  'wg-bsp-families.c',
  'wg-bsp-fit.c',
  'wg-bsp.c',
  'wg-lump-files.c',
  'wg-lump.c',
  'wg-lumps-quake.c',
  'wg-lumps-quake2.c',
  'wg-lumps-quake3.c',
  'wg-lumps-respawn.c',
  'wg-lumps-source.c',
  'wg-miptex.c',
)
