#include "image/pcx/wg-pcx.h"

#include "base/wg-reader.h"

#include <glib/gi18n.h>

#define MANUFACTURER 10
#define HEADER_BYTES 128
#define PALETTE_MARK 12
#define PALETTE_BYTES 768
#define RUN_MARK 0xC0
#define LONGEST_RUN 63
#define GREY_PALETTE_TYPE 2
/* Quake 2 leaves this index out of its menus and sprites, but not out of skins. */
#define MASK_INDEX 255

/* The offsets that errors blame. */
enum
{
  AT_ENCODING = 2,
  AT_BITS = 3,
  AT_WINDOW = 4,
  AT_ROW_BYTES = 66,
};

typedef struct
{
  int width;
  int height;
  gboolean has_runs;
  int bits; /* of a texel, in each plane */
  int n_planes;
  guint row_bytes; /* of each plane */
  guint palette_type;
  WgLocation small_palette;
  WgLocation data;
} Pcx;

static gboolean
is_indexed (const Pcx *pcx)
{
  return pcx->bits * pcx->n_planes <= 8;
}

static guint64
count_unpacked (const Pcx *pcx)
{
  return (guint64) pcx->row_bytes * pcx->n_planes * pcx->height;
}

static void
read_header (WgReader *reader, Pcx *pcx)
{
  wg_reader_begin (reader, "Header", "struct");
  if (wg_read_u8 (reader, "Manufacturer") != MANUFACTURER)
    wg_reader_fail_at (reader, WG_ERROR_DAMAGED, 0,
                       _ ("The file does not start as a PCX does. If it should be one, copy or "
                          "download it again."));
  wg_read_u8 (reader, "Version");
  guint encoding = wg_read_u8 (reader, "Encoding");
  pcx->has_runs = encoding == 1;
  pcx->bits = wg_read_u8 (reader, "BitsPerPlane");
  int left = wg_read_u16 (reader, "MinX"), top = wg_read_u16 (reader, "MinY");
  pcx->width = wg_read_u16 (reader, "MaxX") - left + 1;
  pcx->height = wg_read_u16 (reader, "MaxY") - top + 1;
  wg_read_u16 (reader, "DpiX");
  wg_read_u16 (reader, "DpiY");
  pcx->small_palette = wg_read_span (reader, "SmallPalette", 48);
  wg_read_u8 (reader, "Reserved");
  pcx->n_planes = wg_read_u8 (reader, "Planes");
  pcx->row_bytes = wg_read_u16 (reader, "BytesPerRow");
  pcx->palette_type = wg_read_u16 (reader, "PaletteType");
  wg_read_span (reader, "Unused", HEADER_BYTES - 70);
  wg_reader_end (reader);

  gboolean is_known = pcx->n_planes == 1 ? pcx->bits > 0 && 8 % pcx->bits == 0
                      : pcx->bits == 1   ? pcx->n_planes >= 2 && pcx->n_planes <= 4
                                       : pcx->bits == 8 && pcx->n_planes >= 3 && pcx->n_planes <= 4;
  if (!is_known || encoding > 1)
    wg_reader_fail_at (reader, WG_ERROR_DAMAGED, is_known ? AT_ENCODING : AT_BITS,
                       _ ("No PCX has encoding %u with %d planes of %d bits. Save it again from an "
                          "image editor."),
                       encoding, pcx->n_planes, pcx->bits);
  if ((gint64) pcx->row_bytes * 8 < (gint64) pcx->width * pcx->bits)
    wg_reader_fail_at (reader, WG_ERROR_DAMAGED, AT_ROW_BYTES,
                       _ ("A row of %u bytes cannot hold %d texels. Save the picture again from an "
                          "image editor."),
                       pcx->row_bytes, pcx->width);
}

/* Runs may go on from one row into the next, so what is left of one is kept. */
typedef struct
{
  const guint8 *at;
  const guint8 *end;
  guint count;
  guint8 value;
} Runs;

static gboolean
unpack (const Pcx *pcx, Runs *runs, guint8 *out, gsize size)
{
  for (gsize done = 0; done < size;)
    if (runs->count > 0)
      {
        out[done++] = runs->value;
        runs->count--;
      }
    else if (runs->at < runs->end && (*runs->at < RUN_MARK || !pcx->has_runs))
      out[done++] = *runs->at++;
    else if (runs->end - runs->at >= 2)
      {
        runs->count = *runs->at++ & LONGEST_RUN;
        runs->value = *runs->at++;
      }
    else
      return FALSE;
  return TRUE;
}

static void
convert_row (const Pcx *pcx, const guint8 *row, WgImage *image, int y)
{
  gsize start = (gsize) y * pcx->width;

  for (int x = 0; x < pcx->width; x++)
    {
      guint32 value = 0;

      for (int plane = 0, bit = x * pcx->bits; plane < pcx->n_planes; plane++)
        value |= (row[plane * pcx->row_bytes + bit / 8] >> (8 - pcx->bits - bit % 8) &
                  ((1U << pcx->bits) - 1))
                 << plane * pcx->bits;
      if (image->indices != NULL)
        image->indices[start + x] = value;
      else
        image->colours[start + x] = value | (pcx->n_planes == 3 ? WG_OPAQUE : 0);
    }
}

/* Returns how many bytes the rows take, or 0 on failure. `image` may be NULL. */
static gsize
read_rows (const Pcx *pcx, WgImage *image, GError **error)
{
  g_autoptr (GBytes) data = wg_location_read (&pcx->data, error);

  if (data == NULL)
    return 0;

  const guint8 *start = g_bytes_get_data (data, NULL);
  Runs runs = { start, start + pcx->data.size };
  g_autofree guint8 *row = g_malloc_n (pcx->n_planes, pcx->row_bytes);
  for (int y = 0; y < pcx->height; y++)
    {
      if (!unpack (pcx, &runs, row, (gsize) pcx->n_planes * pcx->row_bytes))
        return wg_picture_fail_short (&pcx->data, y, pcx->height, error);
      if (image != NULL)
        convert_row (pcx, row, image, y);
    }
  return runs.at - start;
}

static WgImage *
decode (const WgTexture *texture, int mip, GError **error)
{
  const Pcx *pcx = texture->data;
  g_autoptr (WgImage) image =
      is_indexed (pcx)
          ? wg_image_new_indexed (pcx->width, pcx->height,
                                  texture->palette != NULL ? texture->palette->shown : NULL)
          : wg_image_new_rgba (pcx->width, pcx->height);

  return read_rows (pcx, image, error) > 0 ? g_steal_pointer (&image) : NULL;
}

/* The palette is the end of the file. A mark should come before it, but Quake 2 does not look for
 * one. Returns how many bytes the two take. */
static guint
measure_palette (const Pcx *pcx)
{
  guint8 mark = 0;

  if (pcx->bits != 8 || pcx->n_planes != 1 || pcx->data.size <= PALETTE_BYTES)
    return 0;
  wg_source_read (pcx->data.source, pcx->data.offset + pcx->data.size - PALETTE_BYTES - 1, 1, &mark,
                  NULL);
  if (mark == PALETTE_MARK)
    return PALETTE_BYTES + 1;

  gsize used = read_rows (pcx, NULL, NULL);
  return used > 0 && pcx->data.size - used >= PALETTE_BYTES ? PALETTE_BYTES : 0;
}

static gboolean
set_palette (WgTexture *texture, const Pcx *pcx, const WgLocation *own, GError **error)
{
  const char *name = wg_source_get_name (texture->source);
  int n_colours = 1 << pcx->bits * pcx->n_planes;
  WgColour greys[WG_PALETTE_SIZE];

  if (own->source != NULL)
    return wg_texture_read_palette (texture, name, own, error);
  if (n_colours > 2 && n_colours < WG_PALETTE_SIZE)
    return wg_texture_read_palette (
        texture, name,
        &(WgLocation){ texture->source, pcx->small_palette.offset, (guint64) 3 * n_colours },
        error);
  for (int i = 0; i < n_colours; i++)
    greys[i] = WG_OPAQUE | 0x010101U * (i * 255 / MAX (n_colours - 1, 1));
  if (n_colours == 2 || pcx->palette_type == GREY_PALETTE_TYPE)
    wg_texture_set_palette (texture, _ ("Greys"), greys, n_colours, NULL, FALSE);
  else
    wg_texture_need_palette (texture, WG_GAME_PALETTE_QUAKE2);
  return TRUE;
}

static WgTexture *
open_pcx (WgSource *source, WgField *sink, WgProblems *warnings, GError **error)
{
  WgLocation whole = wg_source_get_whole (source), palette = { NULL };
  g_auto (WgReader) reader;
  Pcx pcx;

  wg_reader_init (&reader, &whole, sink);
  read_header (&reader, &pcx);
  if (!wg_reader_finish (&reader, error) ||
      !wg_image_check_size (pcx.width, pcx.height, AT_WINDOW, error))
    return NULL;

  pcx.data = (WgLocation){ source, HEADER_BYTES, whole.size - HEADER_BYTES };
  if (!wg_picture_check_room (&pcx.data, count_unpacked (&pcx) * 2 / LONGEST_RUN, pcx.width,
                              pcx.height, error))
    return NULL;

  guint palette_bytes = measure_palette (&pcx);
  pcx.data =
      wg_read_span (&reader, pcx.has_runs ? "Runs" : "Texels", pcx.data.size - palette_bytes);
  if (palette_bytes > PALETTE_BYTES)
    wg_read_u8 (&reader, "PaletteMark");
  if (palette_bytes > 0)
    palette = wg_read_span (&reader, "Palette", PALETTE_BYTES);

  static const char *const names[] = { NULL, "P1", "P2", "P3", "P4", [8] = "P8" };
  g_autoptr (WgTexture) texture =
      wg_texture_new (source, NULL,
                      is_indexed (&pcx)   ? names[(gsize) pcx.bits * pcx.n_planes]
                      : pcx.n_planes == 3 ? "RGB8"
                                          : "RGBA8");
  texture->width = pcx.width;
  texture->height = pcx.height;
  texture->mips[texture->n_mips++] = (WgMip){ pcx.width, pcx.height };
  texture->masked = !is_indexed (&pcx) && pcx.n_planes == 4;
  texture->mask_index = pcx.bits == 8 && pcx.n_planes == 1 ? MASK_INDEX : WG_NO_INDEX;
  texture->decode = decode;
  texture->data = g_memdup2 (&pcx, sizeof pcx);
  texture->free_data = g_free;
  return wg_reader_finish (&reader, error) &&
                 (!is_indexed (&pcx) || set_palette (texture, &pcx, &palette, error))
             ? g_steal_pointer (&texture)
             : NULL;
}

const WgPictureFormat wg_pcx_format = { "pcx", "PCX", "pcx", WG_PICTURE_BY_NAME, NULL, open_pcx };
