core_sources += files(
  'wg-file-watch.c',
  'wg-lzma.c',
  'wg-sniff.c',
  'wg-zip.c',
)
