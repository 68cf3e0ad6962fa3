#include "bsp/format/wg-lump.h"

#include "base/wg-reader.h"
#include "files/codecs/wg-lzma.h"

#include <glib/gi18n.h>
#include <inttypes.h>

#define LZMA_HEADER_BYTES 17

const WgLump *
wg_bsp_find_content (const WgBsp *bsp, WgLumpContent content)
{
  g_return_val_if_fail (bsp != NULL, NULL);

  for (const WgLump *lump = bsp->lumps; lump < bsp->lumps + bsp->n_lumps; lump++)
    if (lump->content == content && wg_lump_is_present (lump))
      return lump;
  return NULL;
}

const WgLump *
wg_bsp_find_lump (const WgBsp *bsp, const char *name)
{
  g_return_val_if_fail (bsp != NULL && name != NULL, NULL);

  for (const WgLump *lump = bsp->lumps; lump < bsp->lumps + bsp->n_lumps; lump++)
    if (wg_lump_is_present (lump) && g_str_equal (lump->name, name))
      return lump;
  return NULL;
}

gboolean
wg_lump_is_present (const WgLump *lump)
{
  g_return_val_if_fail (lump != NULL, FALSE);

  return lump->length > 0 || lump->n_copies > 0;
}

gboolean
wg_lump_is_packed (const WgBsp *bsp, const WgLump *lump)
{
  g_return_val_if_fail (bsp != NULL, FALSE);

  return bsp->family->style == WG_BSP_STYLE_SOURCE && lump->unpacked_length != 0 &&
         (lump->n_copies == 0 || lump->copies[0].source == bsp->source);
}

guint64
wg_lump_get_size (const WgBsp *bsp, const WgLump *lump)
{
  if (lump->n_copies == 0)
    return 0;
  return wg_lump_is_packed (bsp, lump) ? lump->unpacked_length : lump->copies[0].size;
}

guint64
wg_lump_get_start (const WgBsp *bsp, const WgLump *lump)
{
  return wg_lump_is_packed (bsp, lump) ? 0 : lump->copies[0].offset;
}

static GBytes *
unpack (const WgLocation *stored, guint32 length, GError **error)
{
  g_auto (WgReader) reader;

  wg_reader_init (&reader, stored, NULL);
  g_autofree char *magic = wg_read_chars (&reader, "Magic", 4);
  guint32 size = wg_read_u32 (&reader, "UnpackedLength"),
          stream_size = wg_read_u32 (&reader, "StreamLength");
  if (!g_str_equal (magic, "LZMA") || size != length)
    wg_reader_fail_at (&reader, WG_ERROR_DAMAGED, stored->offset,
                       _ ("The directory says that the lump is LZMA data of %u bytes, but the "
                          "lump’s own header does not."),
                       length);

  WgLocation packed =
      wg_read_span (&reader, _ ("the LZMA stream"), (guint64) stream_size + LZMA_HEADER_BYTES - 12);
  return wg_reader_finish (&reader, error)
             ? wg_chunk_unpack (&(WgChunk){ packed, size, &wg_lzma_codec }, error)
             : NULL;
}

WgSource *
wg_lump_unpack (const WgLocation *stored, guint32 length, WgLocation *data, GError **error)
{
  g_return_val_if_fail (stored != NULL && data != NULL, NULL);

  g_autoptr (GBytes) bytes = unpack (stored, length, error);
  if (bytes == NULL)
    return NULL;
  *data = wg_source_get_whole (
      wg_source_new_for_bytes (wg_source_get_path (stored->source), bytes, stored));
  return data->source;
}

WgSource *
wg_lump_open (const WgBsp *bsp, const WgLump *lump, WgLocation *data, GError **error)
{
  if (lump->n_copies == 0)
    {
      if (lump->error != NULL)
        g_propagate_error (error, g_error_copy (lump->error));
      else
        wg_fail (error, WG_ERROR_MISSING, _ ("The lump %s is empty in this map."), lump->name);
      return NULL;
    }
  if (!wg_lump_is_packed (bsp, lump))
    {
      *data = lump->copies[0];
      return wg_source_ref (data->source);
    }
  return wg_lump_unpack (&lump->copies[0], lump->unpacked_length, data, error);
}

WgRecordLayout *
wg_lump_dup_layout (const WgBsp *bsp, const WgLump *lump)
{
  g_return_val_if_fail (bsp != NULL, NULL);

  g_autofree char *text = wg_bsp_family_dup_layout (bsp->family, lump->type, lump->version);

  return text != NULL && lump->contradiction == NULL
             ? wg_record_layout_parse (text, bsp->family->big_endian, NULL)
             : NULL;
}

gint64
wg_lump_count_records (const WgBsp *bsp, const WgLump *lump)
{
  g_autoptr (WgRecordLayout) layout = lump->n_copies > 0 ? wg_lump_dup_layout (bsp, lump) : NULL;

  return layout != NULL ? (gint64) (wg_lump_get_size (bsp, lump) / layout->stride) : -1;
}

void
wg_lump_check_length (const WgBsp *bsp, const WgLump *lump, WgProblems *warnings)
{
  guint64 size = wg_lump_get_size (bsp, lump);
  g_autoptr (WgRecordLayout) layout = size > 0 ? wg_lump_dup_layout (bsp, lump) : NULL;

  if (lump->contradiction != NULL)
    wg_problems_add (warnings, WG_SEVERITY_WARNING, wg_source_get_path (bsp->source), lump->name,
                     WG_NO_OFFSET, "%s", lump->contradiction);
  if (layout == NULL || size % layout->stride == 0)
    return;

  g_autofree char *strides = wg_record_layout_format_strides (size, layout->stride);
  wg_problems_add (
      warnings, WG_SEVERITY_WARNING, wg_source_get_path (bsp->source), lump->name, WG_NO_OFFSET,
      _ ("Its %" PRIu64 " bytes are no multiple of its record of %u: the remainder is %" PRIu64
         ". Strides that would fit: %s."),
      size, layout->stride, size % layout->stride, strides);
}
