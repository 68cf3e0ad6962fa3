#include "support/test-packs.h"

#include "sample/wg-quantise.h"
#include "sample/wg-retouch.h"

#define SIDE 32

WgImage *
test_blobs (int width, int height, guint32 seed, gboolean masked)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (seed);
  g_autoptr (WgImage) small = wg_image_new_rgba (width / 4, height / 4);

  for (gsize i = 0; i < wg_image_count_texels (small); i++)
    {
      int grey = g_rand_int_range (random, 70, 170);

      small->colours[i] = WG_RGB (grey + 30, grey + g_rand_int_range (random, 0, 16), grey - 20);
    }

  WgImage *image = wg_retouch_enlarge (small, 4, WG_ENLARGE_BILINEAR, TRUE);
  for (int y = height / 4; y < height * 5 / 8 && masked; y++)
    for (int x = width / 4; x < width * 5 / 8; x++)
      image->colours[y * width + x] &= ~WG_OPAQUE;
  return image;
}

GBytes *
test_build_dds (guint32 seed, gboolean masked, int factor, WgCodec codec)
{
  g_autoptr (WgImage) image = test_blobs (SIDE, SIDE, seed, masked),
                      large = wg_retouch_enlarge (image, factor, WG_ENLARGE_BICUBIC, TRUE);

  return wg_dds_build (large, codec, WG_MAX_MIPS, NULL);
}

GBytes *
test_set_u32 (GBytes *bytes, gsize offset, guint32 value)
{
  GByteArray *file = g_bytes_unref_to_array (bytes);

  wg_bytes_patch_u32 (file, offset, value);
  return g_byte_array_free_to_bytes (file);
}

static WgImage *
begin_blobs (WgPackageBuilder *builder, const char *path, guint32 seed, gboolean masked)
{
  g_autoptr (WgImage) blobs = test_blobs (SIDE, SIDE, seed, masked);
  g_autofree char *palette = g_strdup_printf ("Palette%u", seed);
  WgImage *image = wg_quantise (blobs);
  int reference = wg_package_builder_declare (builder, "Texture", path);

  wg_package_builder_begin_texture (
      builder, reference, SIDE, SIDE,
      wg_package_builder_add_palette (builder, palette, image->palette, WG_PALETTE_SIZE));
  return image;
}

static void
add_fence (WgPackageBuilder *builder)
{
  g_autoptr (WgImage) image = begin_blobs (builder, "Fence", 4, TRUE),
                      opaque = test_blobs (SIDE, SIDE, 4, FALSE);
  g_autoptr (GByteArray) blocks = g_byte_array_new ();

  wg_package_builder_add_bool (builder, "bHasComp", TRUE);
  wg_package_builder_add_byte (builder, "CompFormat", 3);
  wg_package_builder_end_texture (builder, image, TRUE, 1);
  wg_dds_append_blocks (blocks, opaque, WG_CODEC_BC1);
  wg_bytes_put_u8 (wg_package_builder_get_file (builder), 1);
  wg_package_builder_add_mip (builder, SIDE, SIDE, blocks->data, blocks->len);
}

GBytes *
test_build_replaceable (void)
{
  static const char *const paths[] = { NULL, "Wall.Stone", "Stone",   "A.B.Deep",
                                       NULL, "Anim.F0",    "Anim.F1", "Anim.F2" };
  g_autoptr (WgPackageBuilder) builder = wg_package_builder_new (69);

  for (guint32 seed = 0; seed < G_N_ELEMENTS (paths); seed++)
    {
      g_autoptr (WgImage) image =
          paths[seed] != NULL ? begin_blobs (builder, paths[seed], seed, FALSE) : NULL;

      if (seed == 5 || seed == 6)
        wg_package_builder_add_object (
            builder, "AnimNext", wg_package_builder_declare (builder, "Texture", paths[seed + 1]));
      if (image != NULL)
        wg_package_builder_end_texture (builder, image, FALSE, WG_MAX_MIPS);
    }
  add_fence (builder);

  int palette = wg_package_builder_declare (builder, "Palette", "Palette1");
  wg_package_builder_begin_texture (
      builder, wg_package_builder_declare (builder, "FireTexture", "Flame"), SIDE, SIDE, palette);
  wg_package_builder_end_properties (builder);
  wg_bytes_put_u8 (wg_package_builder_get_file (builder), 1);
  wg_package_builder_add_mip (builder, SIDE, SIDE, NULL, 0);
  wg_bytes_put_index (wg_package_builder_get_file (builder), 0);
  return wg_package_builder_finish (builder);
}

GBytes *
test_build_direct (int format, int width, int height, const void *data, gsize size)
{
  g_autoptr (WgPackageBuilder) builder = wg_package_builder_new (69);

  wg_package_builder_begin_texture (
      builder, wg_package_builder_declare (builder, "Texture", "Direct"), width, height, 0);
  wg_package_builder_add_byte (builder, "Format", format);
  wg_package_builder_end_properties (builder);
  wg_bytes_put_u8 (wg_package_builder_get_file (builder), 1);
  wg_package_builder_add_mip (builder, width, height, data, size);
  return wg_package_builder_finish (builder);
}
