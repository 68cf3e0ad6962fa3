#include "image/quake/wg-wal.h"

#include "image/quake/wg-miptex.h"

#include <glib/gi18n.h>

#define NAME_BYTES 32
#define DAIKATANA_VERSION 3

static const char *const surface_flags[] = { "light",   "slick",   "sky",    "warp", "trans33",
                                             "trans66", "flowing", "nodraw", "hint", "skip" };
static const char *const content_flags[] = { "solid", "window", "aux", "lava",
                                             "slime", "water",  "mist" };

static WgTexture *
open_wal (WgSource *source, WgField *sink, WgProblems *warnings, GError **error)
{
  WgLocation whole = wg_source_get_whole (source);
  g_auto (WgMiptex) miptex = { .header = whole };
  g_auto (WgReader) reader;
  guint32 offsets[WG_MIPTEX_MIPS];

  wg_reader_init (&reader, &whole, sink);
  if (wg_read_u8 (&reader, NULL) == DAIKATANA_VERSION)
    wg_reader_fail_at (
        &reader, WG_ERROR_UNSUPPORTED, 0,
        _ ("This looks like Daikatana’s kind of WAL, which Waterglass does not read. "
           "Convert it to a PNG first."));
  wg_reader_seek (&reader, 0);
  miptex.name = wg_read_chars (&reader, "Name", NAME_BYTES);
  miptex.width = wg_read_u32 (&reader, "Width");
  miptex.height = wg_read_u32 (&reader, "Height");
  wg_miptex_read_offsets (&reader, offsets);
  g_free (wg_read_chars (&reader, "NextFrame", NAME_BYTES));
  wg_read_named_flags (&reader, "Flags", surface_flags, G_N_ELEMENTS (surface_flags));
  wg_read_named_flags (&reader, "Contents", content_flags, G_N_ELEMENTS (content_flags));
  wg_read_i32 (&reader, "Value");
  if (wg_reader_ok (&reader) &&
      !wg_image_check_size (miptex.width, miptex.height, NAME_BYTES, error))
    return NULL;
  if (offsets[0] < reader.offset)
    wg_reader_fail_at (&reader, WG_ERROR_DAMAGED, NAME_BYTES + 8,
                       _ ("The texels are said to start at byte %u, inside the header. The file is "
                          "damaged, or is no Quake 2 texture."),
                       offsets[0]);
  wg_miptex_read_mips (&miptex, &reader, offsets);
  if (!wg_reader_finish (&reader, error))
    return NULL;

  WgTexture *texture = wg_miptex_open_texture (&miptex, NULL, error);
  texture->game_palette = WG_GAME_PALETTE_QUAKE2;
  texture->masked = FALSE;
  return texture;
}

const WgPictureFormat wg_wal_format = { "wal", "WAL", "wal", WG_PICTURE_BY_NAME, NULL, open_wal };
