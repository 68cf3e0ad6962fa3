#include "image/quake/wg-miptex.h"

#include <glib/gi18n.h>

#define NAME_BYTES 16

void
wg_miptex_read_offsets (WgReader *reader, guint32 offsets[WG_MIPTEX_MIPS])
{
  g_return_if_fail (reader != NULL && offsets != NULL);

  for (int i = 0; i < WG_MIPTEX_MIPS; i++)
    {
      offsets[i] = wg_read_u32 (reader, "Offset");
      wg_field_set_name (wg_reader_last (reader), "Offset%d", i);
    }
}

void
wg_miptex_read_mips (WgMiptex *miptex, WgReader *reader, const guint32 offsets[WG_MIPTEX_MIPS])
{
  g_return_if_fail (miptex != NULL && reader != NULL && offsets != NULL);

  guint64 end = reader->offset;

  for (int i = 0; i < WG_MIPTEX_MIPS && offsets[i] != 0 && (miptex->width >> i) > 0 &&
                  (miptex->height >> i) > 0;
       i++)
    {
      wg_reader_seek (reader, miptex->header.offset + offsets[i]);
      miptex->mips[i] =
          wg_read_span (reader, "Mip", (guint64) (miptex->width >> i) * (miptex->height >> i));
      wg_field_set_name (wg_reader_last (reader), "Mip%d", i);
      end = MAX (end, reader->offset);
    }
  wg_reader_seek (reader, end);
}

WgLocation
wg_miptex_read_palette (WgReader *reader)
{
  g_return_val_if_fail (reader != NULL, (WgLocation){ NULL });

  guint n_colours = wg_read_u16 (reader, "Colours");

  if (n_colours == 0 || n_colours > WG_PALETTE_SIZE)
    wg_reader_fail (reader, _ ("The texture’s palette claims %u colours, not 1 to 256."),
                    n_colours);
  return wg_read_span (reader, "Palette", (guint64) 3 * n_colours);
}

gboolean
wg_miptex_read_record (WgMiptex *miptex, WgReader *reader, WgMiptexForm form, GError **error)
{
  g_return_val_if_fail (miptex != NULL && miptex->name == NULL && reader != NULL, FALSE);

  guint64 start = reader->offset;
  guint32 offsets[WG_MIPTEX_MIPS];

  miptex->name = wg_read_chars (reader, "Name", NAME_BYTES);
  miptex->width = wg_read_u32 (reader, "Width");
  miptex->height = wg_read_u32 (reader, "Height");
  if (form == WG_MIPTEX_WITH_SHIFT)
    wg_read_u32 (reader, "Shift");
  wg_miptex_read_offsets (reader, offsets);
  miptex->header = miptex->bytes = (WgLocation){ reader->source, start, reader->offset - start };
  if (!wg_reader_ok (reader) || offsets[0] == 0)
    return wg_reader_finish (reader, error);
  if (!wg_image_check_size (miptex->width, miptex->height, start + NAME_BYTES, error))
    return FALSE;

  wg_miptex_read_mips (miptex, reader, offsets);
  if (form == WG_MIPTEX_WITH_PALETTE)
    miptex->palette = wg_miptex_read_palette (reader);
  if (wg_reader_ok (reader))
    miptex->bytes.size = reader->offset - start;
  return wg_reader_finish (reader, error);
}

void
wg_miptex_clear (WgMiptex *miptex)
{
  g_return_if_fail (miptex != NULL);

  g_clear_pointer (&miptex->name, g_free);
}

guint
wg_miptex_count (const WgLocation *lump, GError **error)
{
  g_auto (WgReader) reader;

  wg_reader_init (&reader, lump, NULL);
  gint32 count = wg_read_i32 (&reader, "Count");
  wg_reader_check_count (&reader, _ ("textures"), count, sizeof (gint32), WG_MAX_LISTED_ROWS);
  return wg_reader_finish (&reader, error) ? count : 0;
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

  *miptex = (WgMiptex){ .slot = { lump->source, lump->offset + sizeof (gint32) * (slot + 1),
                                  sizeof (gint32) } };
  wg_reader_init (&reader, lump, sink);
  wg_reader_seek (&reader, miptex->slot.offset);
  guint32 start = wg_read_u32 (&reader, NULL);
  if (start == G_MAXUINT32 || !wg_reader_seek (&reader, lump->offset + start))
    return wg_reader_finish (&reader, error);
  return wg_miptex_read_record (miptex, &reader, form, error);
}

WgTexture *
wg_miptex_open_texture (const WgMiptex *miptex, const char *name, GError **error)
{
  g_return_val_if_fail (miptex != NULL && miptex->mips[0].source != NULL, NULL);

  g_autoptr (WgTexture) texture = wg_texture_new (miptex->header.source, name, "P8");

  texture->width = miptex->width;
  texture->height = miptex->height;
  texture->mask_index = WG_QUAKE_MASK_INDEX;
  texture->masked = miptex->name[0] == '{';
  for (int i = 0; i < WG_MIPTEX_MIPS && miptex->mips[i].source != NULL; i++)
    wg_texture_add_indexed_mip (texture, miptex->width >> i, miptex->height >> i, &miptex->mips[i]);
  if (miptex->palette.source == NULL)
    wg_texture_need_palette (texture, WG_GAME_PALETTE_QUAKE);
  else if (!wg_texture_read_palette (texture, miptex->name, &miptex->palette, error))
    return NULL;
  return g_steal_pointer (&texture);
}
