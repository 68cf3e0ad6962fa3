#include "image/quake/wg-lump-picture.h"

#include "base/wg-path.h"
#include "base/wg-text.h"
#include "files/wg-entry.h"
#include "image/quake/wg-miptex.h"

#include <glib/gi18n.h>

#define PICTURE_HEADER_BYTES 8
#define FONT_WIDTH 256
#define FONT_GLYPHS 256
/* GoldSrc's count of colours, the colours, and padding to a multiple of four. */
#define OWN_PALETTE_BYTES (2 + WG_MIPTEX_PALETTE_BYTES)
#define MOST_PADDING 3

enum
{
  TYPE_PALETTE = 0x40, /* In a WAD3 it is a player's spray, which is a texture. */
  TYPE_PICTURE = 0x42,
  TYPE_GOLDSRC_TEXTURE = 0x43,
  TYPE_QUAKE_TEXTURE = 0x44,
  TYPE_FONT = 0x46,
};

/* Indices without a header, which the game knows by name. */
typedef struct
{
  const char *name;
  int width;
  int height;
  int mask_index;
} Bare;

static const Bare bare_pictures[] = {
  { "conchars", 128, 128, 0 },          { "tinyfont", 128, 32, 0 },
  { "conback", 320, 200, WG_NO_INDEX }, { "colormap", 256, 64, WG_NO_INDEX },
  { "pop", 16, 16, WG_NO_INDEX },
};

static const Bare *
find_bare (WgSource *source)
{
  g_autofree char *stem = wg_path_dup_stem (wg_source_get_path (source));

  /* The colour map ends in one further byte. */
  for (const Bare *bare = bare_pictures; bare < bare_pictures + G_N_ELEMENTS (bare_pictures);
       bare++)
    if (wg_text_case_equal (stem, bare->name) &&
        wg_source_get_size (source) - (guint64) bare->width * bare->height <= 1)
      return bare;
  return NULL;
}

/* Returns 2 or 3 for an entry of a WAD, and otherwise 0. */
static int
get_wad_version (WgSource *source)
{
  const WgEntryOrigin *origin = wg_entry_get_origin (source);

  return origin == NULL || !g_str_has_prefix (origin->format, "wad") ? 0
         : g_str_equal (origin->format, "wad3")                      ? 3
                                                                     : 2;
}

static guint
get_type (WgSource *source)
{
  return get_wad_version (source) != 0 ? wg_entry_get_origin (source)->type : 0;
}

static gboolean
is_lmp (WgSource *source)
{
  return wg_path_has_extension (wg_source_get_path (source), "lmp");
}

static gboolean
recognise_wad_texture (WgSource *source, const WgFileHead *head)
{
  guint type = get_type (source);

  return type == TYPE_GOLDSRC_TEXTURE || (type == TYPE_PALETTE && get_wad_version (source) == 3) ||
         (type == TYPE_QUAKE_TEXTURE && find_bare (source) == NULL);
}

static gboolean
recognise_wad_picture (WgSource *source, const WgFileHead *head)
{
  return get_type (source) == TYPE_PICTURE ||
         (get_type (source) != 0 && find_bare (source) != NULL);
}

static gboolean
recognise_wad_font (WgSource *source, const WgFileHead *head)
{
  return get_type (source) == TYPE_FONT;
}

static gboolean
recognise_wad_palette (WgSource *source, const WgFileHead *head)
{
  return get_type (source) == TYPE_PALETTE && get_wad_version (source) == 2;
}

/* Source's lump files and Quake's tables have the same extension, so the size has to be right. */
static gboolean
recognise_lmp_picture (WgSource *source, const WgFileHead *head)
{
  guint64 texels = (guint64) wg_file_head_get_u32 (head, 0) * wg_file_head_get_u32 (head, 4);
  guint64 rest = wg_source_get_size (source) - PICTURE_HEADER_BYTES - texels;

  return is_lmp (source) &&
         (find_bare (source) != NULL ||
          (texels > 0 && (rest <= MOST_PADDING || rest - OWN_PALETTE_BYTES <= MOST_PADDING)));
}

static gboolean
recognise_lmp_palette (WgSource *source, const WgFileHead *head)
{
  g_autofree char *stem = wg_path_dup_stem (wg_source_get_path (source));

  return (wg_source_get_size (source) == WG_MIPTEX_PALETTE_BYTES &&
          wg_path_has_extension (wg_source_get_path (source), "lmp|pal")) ||
         (is_lmp (source) && wg_text_case_equal (stem, "palette"));
}

/* An entry that has been extracted from a WAD has no extension. */
static gboolean
recognise_mip (WgSource *source, const WgFileHead *head)
{
  const char *extension = wg_path_get_extension (wg_source_get_path (source));
  guint32 words[4]; /* the size, and where the first two mips start */

  return (*extension == '\0' || wg_text_case_equal (extension, "mip")) &&
         wg_source_get_size (source) > WG_MIPTEX_HEADER_BYTES &&
         wg_source_read (source, 16, sizeof words, words, NULL) &&
         words[2] == WG_MIPTEX_HEADER_BYTES && words[3] > words[2] &&
         words[3] - words[2] == (guint64) words[0] * words[1];
}

static WgTexture *
open_texture (WgSource *source, WgField *sink, WgProblems *warnings, GError **error)
{
  WgLocation whole = wg_source_get_whole (source);
  g_auto (WgMiptex) miptex = { NULL };
  g_auto (WgReader) reader;
  guint type = get_type (source);

  wg_reader_init (&reader, &whole, sink);
  if (!wg_miptex_read_record (&miptex, &reader, WG_MIPTEX_PLAIN, error))
    return NULL;
  if (miptex.mips[0].source == NULL)
    {
      wg_fail (error, WG_ERROR_NO_PIXELS, _ ("This texture has a name and a size, but no texels."));
      return NULL;
    }
  /* Without a WAD3's directory, only what follows the mips can tell. */
  if (type != TYPE_QUAKE_TEXTURE &&
      (get_wad_version (source) == 3 || wg_reader_get_remaining (&reader) >= OWN_PALETTE_BYTES))
    miptex.palette = wg_miptex_read_palette (&reader);
  if (!wg_reader_finish (&reader, error))
    return NULL;

  /* The game goes by the directory's name. */
  WgTexture *texture = wg_miptex_open_texture (&miptex, NULL, error);
  if (texture != NULL && type != 0)
    texture->masked = wg_source_get_name (source)[0] == '{';
  return texture;
}

/* Reads indices, and the palette that GoldSrc has after them. */
static WgTexture *
read_picture (WgReader *reader, gint64 width, gint64 height, int mask_index, GError **error)
{
  if (wg_reader_ok (reader) && !wg_image_check_size (width, height, 0, error))
    return NULL;

  WgLocation indices = wg_read_span (reader, "Indices", wg_reader_ok (reader) ? width * height : 0);
  gboolean has_palette =
      wg_reader_get_remaining (reader) >= OWN_PALETTE_BYTES ||
      (get_wad_version (reader->source) == 3 && wg_reader_get_remaining (reader) > MOST_PADDING);
  WgLocation palette = has_palette ? wg_miptex_read_palette (reader) : (WgLocation){ NULL };
  if (!wg_reader_finish (reader, error))
    return NULL;

  g_autoptr (WgTexture) texture = wg_texture_new (reader->source, NULL, "P8");
  texture->width = width;
  texture->height = height;
  texture->mask_index = mask_index;
  texture->masked = mask_index != WG_NO_INDEX;
  wg_texture_add_indexed_mip (texture, width, height, &indices);
  if (!has_palette)
    wg_texture_need_palette (texture, WG_GAME_PALETTE_QUAKE);
  else if (!wg_texture_read_palette (texture, wg_source_get_name (reader->source), &palette, error))
    return NULL;
  return g_steal_pointer (&texture);
}

static WgTexture *
open_picture (WgSource *source, WgField *sink, WgProblems *warnings, GError **error)
{
  WgLocation whole = wg_source_get_whole (source);
  const Bare *bare = find_bare (source);
  g_auto (WgReader) reader;

  wg_reader_init (&reader, &whole, sink);
  if (bare != NULL)
    return read_picture (&reader, bare->width, bare->height, bare->mask_index, error);

  guint32 width = wg_read_u32 (&reader, "Width"), height = wg_read_u32 (&reader, "Height");
  return read_picture (&reader, width, height, WG_QUAKE_MASK_INDEX, error);
}

static WgTexture *
open_font (WgSource *source, WgField *sink, WgProblems *warnings, GError **error)
{
  WgLocation whole = wg_source_get_whole (source);
  g_auto (WgReader) reader;

  wg_reader_init (&reader, &whole, sink);
  /* The rows have 256 texels, whatever this says. */
  wg_read_u32 (&reader, "Width");
  guint32 height = wg_read_u32 (&reader, "Height");
  wg_read_u32 (&reader, "RowCount");
  wg_read_u32 (&reader, "RowHeight");
  wg_reader_begin (&reader, "Glyphs", "array");
  for (int i = 0; i < FONT_GLYPHS && wg_reader_ok (&reader); i++)
    {
      wg_field_set_name (wg_reader_begin (&reader, "Glyph", "struct"), "[%d]", i);
      wg_read_u16 (&reader, "Offset");
      wg_read_u16 (&reader, "Width");
      wg_reader_end (&reader);
    }
  wg_reader_end (&reader);
  return read_picture (&reader, FONT_WIDTH, height, WG_QUAKE_MASK_INDEX, error);
}

static WgTexture *
open_palette (WgSource *source, WgField *sink, WgProblems *warnings, GError **error)
{
  WgLocation whole = wg_source_get_whole (source);
  g_autoptr (WgTexture) texture = wg_texture_new (source, NULL, "RGB8");
  g_auto (WgReader) reader;

  wg_reader_init (&reader, &whole, sink);
  WgLocation colours = wg_read_span (&reader, "Palette", WG_MIPTEX_PALETTE_BYTES);
  return wg_reader_finish (&reader, error) &&
                 wg_texture_read_palette (texture, wg_source_get_name (source), &colours, error)
             ? g_steal_pointer (&texture)
             : NULL;
}

const WgPictureFormat wg_wad_texture_format = {
  "miptex", N_ ("Texture"), NULL, WG_PICTURE_BY_DIRECTORY, recognise_wad_texture, open_texture,
};
const WgPictureFormat wg_wad_picture_format = {
  "qpic", N_ ("Picture"), NULL, WG_PICTURE_BY_DIRECTORY, recognise_wad_picture, open_picture,
};
const WgPictureFormat wg_wad_font_format = {
  "qfont", N_ ("Font"), NULL, WG_PICTURE_BY_DIRECTORY, recognise_wad_font, open_font,
};
const WgPictureFormat wg_wad_palette_format = {
  "palette",    N_ ("Palette"),     NULL, WG_PICTURE_BY_DIRECTORY, recognise_wad_palette,
  open_palette, .is_palette = TRUE,
};
const WgPictureFormat wg_mip_format = {
  "miptex", N_ ("Texture"), NULL, WG_PICTURE_BY_NAME, recognise_mip, open_texture,
};
const WgPictureFormat wg_lmp_picture_format = {
  "qpic", N_ ("Picture"), NULL, WG_PICTURE_BY_NAME, recognise_lmp_picture, open_picture,
};
const WgPictureFormat wg_lmp_palette_format = {
  "palette",    N_ ("Palette"),     NULL, WG_PICTURE_BY_NAME, recognise_lmp_palette,
  open_palette, .is_palette = TRUE,
};
