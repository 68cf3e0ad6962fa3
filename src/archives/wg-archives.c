#include "archives/wg-archives.h"

#include "archives/wg-archive-families.h"
#include "archives/wg-archive-node.h"
#include "archives/wg-extract.h"

#include <glib/gi18n.h>
#include <inttypes.h>

/* A larger entry is held against its CRC only when it is checked or extracted. */
#define MOST_BYTES_VERIFIED (4 * WG_MIB)
#define MOST_CHUNKS_SHOWN 8

static void
describe_packing (const WgEntryOrigin *origin, WgInspection *inspection)
{
  const WgStreamCodec *codec = NULL;
  guint64 packed_size = 0;

  for (guint i = 0; i < origin->chunks->len; i++)
    {
      const WgChunk *chunk = &g_array_index (origin->chunks, WgChunk, i);

      codec = codec ?: chunk->codec;
      packed_size += chunk->packed.size;
      if (i < MOST_CHUNKS_SHOWN)
        wg_inspection_add_place (inspection,
                                 chunk->codec != NULL ? _ ("Packed bytes") : _ ("Stored bytes"),
                                 &chunk->packed);
    }
  if (codec != NULL)
    wg_inspection_add_fact (inspection, _ ("Packing"), _ ("%s, %" PRIu64 " bytes packed"),
                            codec->name, packed_size);
  else
    wg_inspection_add_fact (inspection, _ ("Packing"), "%s", _ ("Stored as it is"));
}

static void
annotate (WgNode *node, WgInspection *inspection)
{
  WgSource *source = inspection->bytes.source;
  const WgEntryOrigin *origin = source != NULL && wg_node_has_flag (node, WG_NODE_IN_ARCHIVE)
                                    ? wg_entry_get_origin (source)
                                    : NULL;
  g_autoptr (GError) error = NULL;

  if (origin == NULL)
    return;
  describe_packing (origin, inspection);
  wg_inspection_add_place (inspection, _ ("Its row in the directory"), &origin->row);
  if (inspection->fields != NULL && wg_source_get_size (source) <= MOST_BYTES_VERIFIED &&
      !wg_entry_verify (source, inspection->problems, &error))
    {
      wg_node_report (node, inspection->problems, error);
      wg_node_mark_damaged (node);
    }
}

const WgSubject wg_archives_subject = {
  WG_FORMATS (&wg_archive_file_format),
  .exporters = WG_EXPORTERS (&wg_extract_exporter),
  /* An old Half-Life has a PAK as well. */
  WG_FAMILIES (&wg_wad_family, &wg_pak_family, &wg_pk3_family, &wg_vpk_family, &wg_respawn_family),
  .annotate = annotate,
};
