core_sources += files(
  'wg-ue-ini.c',
  'wg-ue-model-check.c',
  'wg-ue-model.c',
  'wg-ue-object.c',
  'wg-ue-package.c',
  'wg-ue-properties.c',
  'wg-ue-read.c',
  'wg-ue-texture.c',
)
