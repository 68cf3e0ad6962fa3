core_sources += files(
  'wg-archive-formats.c',
  'wg-archive-index.c',
  'wg-archive.c',
  'wg-disk.c',
  'wg-entry.c',
  'wg-file-watch.c',
  'wg-file.c',
  'wg-sniff.c',
  'wg-volumes.c',
)

subdir('codecs')
subdir('formats')
subdir('search')
