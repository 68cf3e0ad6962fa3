#include "image/dds/wg-dds-encode.h"

#include "base/wg-parallel.h"
#include "image/dds/wg-bc-encode.h"
#include "image/wg-resample.h"

/* Smaller pictures are many, and are shared among the cores whole. */
#define TEXELS_A_TASK ((gsize) 1024 * 1024)

typedef struct
{
  const WgImage *image;
  WgCodec codec;
  guint8 *blocks;
  guint n_tasks;
} Level;

WgCodec
wg_dds_choose_codec (const WgImage *image)
{
  return wg_has_transparency (image) ? WG_CODEC_BC3 : WG_CODEC_BC1;
}

const char *
wg_dds_get_codec_name (WgCodec codec)
{
  return codec == WG_CODEC_BC1 ? "DXT1" : codec == WG_CODEC_BC2 ? "DXT3" : "DXT5";
}

static gsize
count_bytes (const WgImage *image, WgCodec codec)
{
  return wg_pixels_count_row_bytes (&(WgPixelFormat){ codec }, image->width) *
         wg_pixels_count_rows (&(WgPixelFormat){ codec }, image->height);
}

static void
encode_rows (guint task, gpointer data)
{
  const Level *level = data;
  WgPixelFormat format = { level->codec };
  gsize n_rows = wg_pixels_count_rows (&format, level->image->height),
        row_bytes = wg_pixels_count_row_bytes (&format, level->image->width);

  for (gsize row = n_rows * task / level->n_tasks; row < n_rows * (task + 1) / level->n_tasks;
       row++)
    wg_bc_encode_row (level->codec, level->image, (int) row * WG_BLOCK_SIDE,
                      level->blocks + row * row_bytes);
}

void
wg_dds_append_blocks (GByteArray *file, const WgImage *image, WgCodec codec)
{
  g_return_if_fail (file != NULL && image != NULL);

  guint start = file->len;

  g_byte_array_set_size (file, start + count_bytes (image, codec));

  Level level = { image, codec, file->data + start,
                  MAX (1, wg_image_count_texels (image) / TEXELS_A_TASK) };
  wg_parallel_for (level.n_tasks, encode_rows, &level, NULL, NULL);
}

GBytes *
wg_dds_encode (const GPtrArray *levels, WgCodec codec)
{
  g_return_val_if_fail (levels != NULL && levels->len > 0, NULL);

  enum
  {
    CAPS_TEXTURE = 0x1000,
    CAPS_MIPS = 0x400008
  };
  const WgImage *image = levels->pdata[0];
  guint32 header[32] = {
    [1] = WG_DDS_HEADER_SIZE,
    WG_DDS_FLAGS_NEEDED | WG_DDS_FLAG_MIP_COUNT | WG_DDS_FLAG_LINEAR_SIZE,
    image->height,
    image->width,
    count_bytes (image, codec),
    [7] = levels->len,
    [19] = WG_DDS_PIXEL_FORMAT_SIZE,
    WG_DDS_PIXELS_FOUR_CC,
    [27] = CAPS_TEXTURE | (levels->len > 1 ? CAPS_MIPS : 0),
  };
  GByteArray *file = g_byte_array_new ();

  memcpy (&header[0], (char[]){ 'D', 'D', 'S', ' ' }, 4);
  memcpy (&header[21], wg_dds_get_codec_name (codec), 4);
  g_byte_array_append (file, (const guint8 *) header, sizeof header);
  for (guint i = 0; i < levels->len; i++)
    wg_dds_append_blocks (file, levels->pdata[i], codec);
  return g_byte_array_free_to_bytes (file);
}
