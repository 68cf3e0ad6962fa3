core_sources += files(
  'wg-build-plan.c',
  'wg-build.c',
  'wg-convert.c',
  'wg-manifest.c',
  'wg-pack-mend.c',
)
