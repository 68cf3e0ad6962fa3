#include "sample/wg-picture-builder.h"

#include "sample/wg-bytes.h"

#define N_MIPS 4
#define MIPTEX_HEADER_BYTES 40
#define WAL_HEADER_BYTES 100
#define PCX_HEADER_BYTES 128
#define VTF_HEADER_BYTES 80

static void
put_name (GByteArray *bytes, const char *name, guint size)
{
  guint length = MIN (strlen (name), size - 1);

  g_byte_array_append (bytes, (const guint8 *) name, length);
  wg_bytes_put_zeros (bytes, size - length);
}

static void
put_size_and_offsets (GByteArray *bytes, const WgImage *image, guint32 offset)
{
  wg_bytes_put_u32 (bytes, image->width);
  wg_bytes_put_u32 (bytes, image->height);
  for (int mip = 0; mip < N_MIPS; mip++)
    {
      wg_bytes_put_u32 (bytes, offset);
      offset += (image->width >> mip) * (image->height >> mip);
    }
}

static void
put_mips (GByteArray *bytes, const WgImage *image, int n_mips)
{
  for (int mip = 0; mip < n_mips; mip++)
    for (int y = 0; y < image->height; y += 1 << mip)
      for (int x = 0; x < image->width; x += 1 << mip)
        wg_bytes_put_u8 (bytes, image->indices[y * image->width + x]);
}

static void
put_palette (GByteArray *bytes, const WgImage *image)
{
  for (int i = 0; i < WG_PALETTE_SIZE; i++)
    g_byte_array_append (bytes, (const guint8 *) &image->palette[i], 3);
}

GBytes *
wg_miptex_build (const char *name, const WgImage *image, gboolean with_palette)
{
  g_return_val_if_fail (name != NULL && image != NULL && image->indices != NULL, NULL);

  GByteArray *bytes = g_byte_array_new ();

  put_name (bytes, name, 16);
  put_size_and_offsets (bytes, image, MIPTEX_HEADER_BYTES);
  put_mips (bytes, image, N_MIPS);
  if (with_palette)
    {
      wg_bytes_put_u16 (bytes, WG_PALETTE_SIZE);
      put_palette (bytes, image);
      wg_bytes_put_zeros (bytes, 2);
    }
  return g_byte_array_free_to_bytes (bytes);
}

GBytes *
wg_wal_build (const char *name, const WgImage *image)
{
  g_return_val_if_fail (name != NULL && image != NULL && image->indices != NULL, NULL);

  GByteArray *bytes = g_byte_array_new ();

  put_name (bytes, name, 32);
  put_size_and_offsets (bytes, image, WAL_HEADER_BYTES);
  wg_bytes_put_zeros (bytes, WAL_HEADER_BYTES - bytes->len);
  put_mips (bytes, image, N_MIPS);
  return g_byte_array_free_to_bytes (bytes);
}

GBytes *
wg_lmp_palette_build (const WgImage *image)
{
  g_return_val_if_fail (image != NULL && image->indices != NULL, NULL);

  GByteArray *bytes = g_byte_array_new ();

  put_palette (bytes, image);
  return g_byte_array_free_to_bytes (bytes);
}

GBytes *
wg_lmp_picture_build (const WgImage *image)
{
  g_return_val_if_fail (image != NULL && image->indices != NULL, NULL);

  GByteArray *bytes = g_byte_array_new ();

  wg_bytes_put_u32 (bytes, image->width);
  wg_bytes_put_u32 (bytes, image->height);
  put_mips (bytes, image, 1);
  return g_byte_array_free_to_bytes (bytes);
}

/* How many times the unit at `at` is repeated from there, up to `most`. */
static guint
count_run (const GByteArray *plain, guint at, guint unit, guint most)
{
  guint count = 1;

  while (count < most && at + (count + 1) * unit <= plain->len &&
         memcmp (plain->data + at, plain->data + at + (gsize) count * unit, unit) == 0)
    count++;
  return count;
}

GBytes *
wg_pcx_build (const WgImage *image)
{
  g_return_val_if_fail (image != NULL, NULL);

  GByteArray *bytes = g_byte_array_new ();
  g_autoptr (GByteArray) plain = g_byte_array_new ();
  int n_planes = image->indices != NULL ? 1 : 3, row_bytes = image->width + image->width % 2;

  g_byte_array_append (bytes, (const guint8[]){ 10, 5, 1, 8, 0, 0, 0, 0 }, 8);
  wg_bytes_put_u16 (bytes, image->width - 1);
  wg_bytes_put_u16 (bytes, image->height - 1);
  wg_bytes_put_zeros (bytes, 65 - bytes->len);
  wg_bytes_put_u8 (bytes, n_planes);
  wg_bytes_put_u16 (bytes, row_bytes);
  wg_bytes_put_zeros (bytes, PCX_HEADER_BYTES - bytes->len);
  for (int y = 0; y < image->height; y++)
    for (int plane = 0; plane < n_planes; plane++)
      for (int x = 0, at = y * image->width; x < row_bytes; x++, at++)
        wg_bytes_put_u8 (plain, x >= image->width        ? 0
                                : image->indices != NULL ? image->indices[at]
                                                         : image->colours[at] >> 8 * plane & 255);
  for (guint at = 0, count; at < plain->len; at += count)
    {
      count = count_run (plain, at, 1, 63);
      if (count > 1 || plain->data[at] >= 0xC0)
        wg_bytes_put_u8 (bytes, 0xC0 | count);
      wg_bytes_put_u8 (bytes, plain->data[at]);
    }
  if (image->indices != NULL)
    {
      wg_bytes_put_u8 (bytes, 12);
      put_palette (bytes, image);
    }
  return g_byte_array_free_to_bytes (bytes);
}

static void
put_bgra (GByteArray *bytes, WgColour colour, guint size)
{
  g_byte_array_append (
      bytes,
      (const guint8[]){ WG_BLUE (colour), WG_GREEN (colour), WG_RED (colour), WG_ALPHA (colour) },
      size);
}

/* What is no run is packed in pairs, so that both kinds of packet cross the ends of rows. */
static void
put_packets (GByteArray *bytes, const GByteArray *plain, guint unit)
{
  for (guint at = 0, count; at < plain->len; at += count * unit)
    {
      gboolean is_run = (count = count_run (plain, at, unit, 128)) > 1;

      count = is_run ? count : MIN (2, (plain->len - at) / unit);
      wg_bytes_put_u8 (bytes, (is_run ? 0x80 : 0) | (count - 1));
      g_byte_array_append (bytes, plain->data + at, is_run ? unit : count * unit);
    }
}

GBytes *
wg_tga_build (const WgImage *image, WgTgaFlags flags)
{
  g_return_val_if_fail (image != NULL, NULL);

  GByteArray *bytes = g_byte_array_new ();
  g_autoptr (GByteArray) plain = g_byte_array_new ();
  gboolean is_indexed = image->indices != NULL;
  guint colour_bytes = (flags & WG_TGA_ALPHA) ? 4 : 3, unit = is_indexed ? 1 : colour_bytes;

  wg_bytes_put_u8 (bytes, 0);
  wg_bytes_put_u8 (bytes, is_indexed);
  wg_bytes_put_u8 (bytes, (is_indexed ? 1 : 2) | ((flags & WG_TGA_RUNS) ? 8 : 0));
  wg_bytes_put_u16 (bytes, 0);
  wg_bytes_put_u16 (bytes, is_indexed ? WG_PALETTE_SIZE : 0);
  wg_bytes_put_u8 (bytes, is_indexed ? 8 * colour_bytes : 0);
  wg_bytes_put_zeros (bytes, 4);
  wg_bytes_put_u16 (bytes, image->width);
  wg_bytes_put_u16 (bytes, image->height);
  wg_bytes_put_u8 (bytes, 8 * unit);
  wg_bytes_put_u8 (bytes, ((flags & WG_TGA_ALPHA) ? 8 : 0) |
                              ((flags & WG_TGA_FROM_RIGHT) ? 0x10 : 0) |
                              ((flags & WG_TGA_FROM_TOP) ? 0x20 : 0));
  for (int i = 0; is_indexed && i < WG_PALETTE_SIZE; i++)
    put_bgra (bytes, image->palette[i], colour_bytes);
  for (int row = 0; row < image->height; row++)
    for (int column = 0; column < image->width; column++)
      {
        int at = ((flags & WG_TGA_FROM_TOP) ? row : image->height - 1 - row) * image->width +
                 ((flags & WG_TGA_FROM_RIGHT) ? image->width - 1 - column : column);

        if (is_indexed)
          wg_bytes_put_u8 (plain, image->indices[at]);
        else
          put_bgra (plain, image->colours[at], colour_bytes);
      }
  if (flags & WG_TGA_RUNS)
    put_packets (bytes, plain, unit);
  else
    g_byte_array_append (bytes, plain->data, plain->len);
  return g_byte_array_free_to_bytes (bytes);
}

GBytes *
wg_vtf_build (const WgVtfPlan *plan, GBytes *texels)
{
  enum
  {
    CUBE_MAP = 0x4000,
    DXT1 = 13,
    THUMBNAIL_BYTES = 8,
  };

  g_return_val_if_fail (plan != NULL && texels != NULL, NULL);

  GByteArray *bytes = g_byte_array_new ();
  gboolean has_resources = plan->minor_version >= 3;
  guint32 size = has_resources ? VTF_HEADER_BYTES + 16 : plan->minor_version == 2 ? 80 : 64;

  put_name (bytes, "VTF", 4);
  wg_bytes_put_u32 (bytes, 7);
  wg_bytes_put_u32 (bytes, plan->minor_version);
  wg_bytes_put_u32 (bytes, size);
  wg_bytes_put_u16 (bytes, plan->width);
  wg_bytes_put_u16 (bytes, plan->height);
  wg_bytes_put_u32 (bytes, plan->n_faces > 1 ? CUBE_MAP : 0);
  wg_bytes_put_u16 (bytes, MAX (plan->n_frames, 1));
  wg_bytes_put_zeros (bytes, 22);
  wg_bytes_put_f32 (bytes, 1);
  wg_bytes_put_u32 (bytes, plan->format);
  wg_bytes_put_u8 (bytes, MAX (plan->n_mips, 1));
  wg_bytes_put_u32 (bytes, DXT1);
  wg_bytes_put_u8 (bytes, 4);
  wg_bytes_put_u8 (bytes, 4);
  if (plan->minor_version >= 2)
    wg_bytes_put_u16 (bytes, MAX (plan->n_slices, 1));
  if (has_resources)
    {
      wg_bytes_put_zeros (bytes, 3);
      wg_bytes_put_u32 (bytes, 2);
      wg_bytes_put_zeros (bytes, 8);
      wg_bytes_put_u32 (bytes, 0x01);
      wg_bytes_put_u32 (bytes, size);
      wg_bytes_put_u32 (bytes, 0x30);
      wg_bytes_put_u32 (bytes, size + THUMBNAIL_BYTES);
    }
  wg_bytes_put_zeros (bytes, size + THUMBNAIL_BYTES - bytes->len);
  wg_bytes_put_bytes (bytes, texels);
  return g_byte_array_free_to_bytes (bytes);
}
