core_sources += files(
  'wg-assembly.c',
  'wg-edits.c',
  'wg-frames.c',
  'wg-host.c',
  'wg-inbox.c',
  'wg-link.c',
  'wg-offer.c',
  'wg-packet.c',
  'wg-plan.c',
  'wg-replica.c',
  'wg-sync-names.c',
  'wg-viewer.c',
)
