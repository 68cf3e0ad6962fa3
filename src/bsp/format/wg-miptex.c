#include "bsp/format/wg-miptex.h"

#include "base/wg-limits.h"
#include "image/wg-image.h"

#include <glib/gi18n.h>

guint
wg_miptex_count (const WgLocation *lump, GError **error)
{
  g_auto (WgReader) reader;

  wg_reader_init (&reader, lump, NULL);
  gint32 count = wg_read_i32 (&reader, "Count");
  wg_reader_check_count (&reader, _ ("textures"), count, sizeof (gint32), WG_MAX_LISTED_ROWS);
  return wg_reader_finish (&reader, error) ? count : 0;
}

static void
read_pixels (WgReader *reader, WgMiptex *miptex, const guint32 *offsets, gboolean has_palette)
{
  guint64 end = reader->offset;

  for (int i = 0; i < WG_MIPTEX_MIPS && (miptex->width >> i) > 0 && (miptex->height >> i) > 0; i++)
    {
      wg_reader_seek (reader, miptex->header.offset + offsets[i]);
      miptex->mips[i] =
          wg_read_span (reader, "Mip", (guint64) (miptex->width >> i) * (miptex->height >> i));
      wg_field_set_name (wg_reader_last (reader), "Mip%d", i);
      end = MAX (end, reader->offset);
    }
  if (has_palette)
    {
      guint n_colours = wg_read_u16 (reader, "Colours");

      if (n_colours == 0 || n_colours > WG_PALETTE_SIZE)
        wg_reader_fail (reader, _ ("The texture’s palette claims %u colours, not 1 to 256."),
                        n_colours);
      miptex->palette = wg_read_span (reader, "Palette", (guint64) 3 * n_colours);
    }
  if (wg_reader_ok (reader))
    miptex->bytes.size = MAX (end, reader->offset) - miptex->bytes.offset;
}

gboolean
wg_miptex_read (WgMiptex *miptex,
                const WgLocation *lump,
                guint slot,
                WgMiptexForm form,
                WgField *sink,
                GError **error)
{
  g_return_val_if_fail (miptex != NULL, FALSE);

  g_auto (WgReader) reader;
  guint32 offsets[WG_MIPTEX_MIPS];

  *miptex = (WgMiptex){ .slot = { lump->source, lump->offset + sizeof (gint32) * (slot + 1),
                                  sizeof (gint32) } };
  wg_reader_init (&reader, lump, sink);
  wg_reader_seek (&reader, miptex->slot.offset);
  guint32 start = wg_read_u32 (&reader, NULL);
  if (start == G_MAXUINT32 || !wg_reader_seek (&reader, lump->offset + start))
    return wg_reader_finish (&reader, error);

  miptex->name = wg_read_chars (&reader, "Name", 16);
  miptex->width = wg_read_u32 (&reader, "Width");
  miptex->height = wg_read_u32 (&reader, "Height");
  if (form == WG_MIPTEX_WITH_SHIFT)
    wg_read_u32 (&reader, "Shift");
  for (int i = 0; i < WG_MIPTEX_MIPS; i++)
    {
      offsets[i] = wg_read_u32 (&reader, "Offset");
      wg_field_set_name (wg_reader_last (&reader), "Offset%d", i);
    }
  miptex->header = miptex->bytes =
      (WgLocation){ lump->source, lump->offset + start, reader.offset - (lump->offset + start) };
  if (wg_reader_ok (&reader) && offsets[0] != 0)
    {
      if (!wg_image_check_size (miptex->width, miptex->height, miptex->header.offset + 16, error))
        return FALSE;
      read_pixels (&reader, miptex, offsets, form == WG_MIPTEX_WITH_PALETTE);
    }
  return wg_reader_finish (&reader, error);
}

void
wg_miptex_clear (WgMiptex *miptex)
{
  g_return_if_fail (miptex != NULL);

  g_clear_pointer (&miptex->name, g_free);
}
