#include "sample/wg-texture-builder.h"

#include "base/wg-limits.h"
#include "image/wg-resample.h"
#include "sample/wg-quantise.h"

int
wg_package_builder_add_palette (WgPackageBuilder *builder,
                                const char *path,
                                const WgColour *colours,
                                int n_colours)
{
  GByteArray *file = wg_package_builder_get_file (builder);
  int reference = wg_package_builder_declare (builder, "Palette", path);

  wg_package_builder_begin (builder, reference);
  wg_package_builder_end_properties (builder);
  wg_bytes_put_index (file, n_colours);
  g_byte_array_append (file, (const guint8 *) colours, n_colours * sizeof *colours);
  return reference;
}

static guint8
count_bits (int side)
{
  return g_bit_storage (side) - 1;
}

void
wg_package_builder_begin_texture (
    WgPackageBuilder *builder, int reference, int width, int height, int palette)
{
  wg_package_builder_begin (builder, reference);
  if (palette != 0)
    wg_package_builder_add_object (builder, "Palette", palette);
  wg_package_builder_add_byte (builder, "UBits", count_bits (width));
  wg_package_builder_add_byte (builder, "VBits", count_bits (height));
  wg_package_builder_add_int (builder, "USize", width);
  wg_package_builder_add_int (builder, "VSize", height);
  wg_package_builder_add_int (builder, "UClamp", width);
  wg_package_builder_add_int (builder, "VClamp", height);
}

void
wg_package_builder_add_mip (
    WgPackageBuilder *builder, int width, int height, const void *data, gsize size)
{
  GByteArray *file = wg_package_builder_get_file (builder);
  gboolean lazy = wg_package_builder_get_version (builder) >= 63;
  guint lazy_offset = file->len;

  if (lazy)
    wg_bytes_put_u32 (file, 0);
  wg_bytes_put_index (file, size);
  g_byte_array_append (file, data, size);
  if (lazy)
    wg_bytes_patch_u32 (file, lazy_offset, file->len);
  wg_bytes_put_u32 (file, width);
  wg_bytes_put_u32 (file, height);
  wg_bytes_put_u8 (file, count_bits (width));
  wg_bytes_put_u8 (file, count_bits (height));
}

void
wg_package_builder_end_texture (WgPackageBuilder *builder,
                                WgImage *image,
                                gboolean masked,
                                int max_mips)
{
  g_autoptr (WgImage) shown = wg_image_mask (image, masked ? 0 : WG_NO_INDEX);
  g_autoptr (WgImage) mean = wg_image_shrink (shown, 1);
  int longest = MAX (image->width, image->height),
      n_mips = MIN (max_mips, count_bits (longest) + 1);
  WgColour mip_zero = mean->colours[0] & ~WG_OPAQUE;

  wg_package_builder_add_tag (builder, "MipZero", 0, WG_UE_TYPE_STRUCT, "Color", &mip_zero,
                              sizeof mip_zero);
  if (masked)
    wg_package_builder_add_bool (builder, "bMasked", TRUE);
  wg_package_builder_end_properties (builder);

  wg_bytes_put_u8 (wg_package_builder_get_file (builder), n_mips);
  for (int level = 0; level < n_mips; level++)
    {
      g_autoptr (WgImage) small = wg_image_shrink (shown, longest >> level);
      g_autoptr (WgImage) mip = level == 0 ? wg_image_ref (image)
                                           : wg_quantise_to_palette (small, image->palette, masked);

      wg_package_builder_add_mip (builder, mip->width, mip->height, mip->indices,
                                  wg_image_count_texels (mip));
    }
}

int
wg_package_builder_add_texture (WgPackageBuilder *builder,
                                const char *path,
                                WgImage *image,
                                gboolean masked)
{
  int reference = wg_package_builder_declare (builder, "Texture", path);
  g_autofree char *palette_name = g_strdup_printf ("Palette%d", reference);
  int palette =
      wg_package_builder_add_palette (builder, palette_name, image->palette, WG_PALETTE_SIZE);

  wg_package_builder_begin_texture (builder, reference, image->width, image->height, palette);
  wg_package_builder_end_texture (builder, image, masked, WG_MAX_MIPS);
  return reference;
}
