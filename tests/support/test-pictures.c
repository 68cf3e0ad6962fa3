#include "support/test-pictures.h"

#include "sample/wg-bytes.h"

#include <gdk-pixbuf/gdk-pixbuf.h>

GBytes *
test_build_wal (void)
{
  g_autoptr (WgImage) image = test_pattern (16, 16);

  return wg_wal_build ("e1/wall", image);
}

GBytes *
test_build_miptex (const char *name, gboolean with_palette)
{
  g_autoptr (WgImage) image = test_pattern (16, 16);

  return wg_miptex_build (name, image, with_palette);
}

static GBytes *
build_flat (GBytes *(*build) (const WgImage *image), WgColour colour)
{
  g_autoptr (WgImage) image = test_pattern (4, 4);

  for (int i = 0; i < WG_PALETTE_SIZE; i++)
    image->palette[i] = colour;
  return build (image);
}

GBytes *
test_build_lmp_palette (WgColour colour)
{
  return build_flat (wg_lmp_palette_build, colour);
}

GBytes *
test_build_colormap (WgColour colour)
{
  return build_flat (wg_pcx_build, colour);
}

GBytes *
test_build_vtf (WgVtfPlan plan)
{
  GByteArray *texels = g_byte_array_new ();

  for (int mip = MAX (plan.n_mips, 1) - 1; mip >= 0; mip--)
    for (int frame = 0; frame < MAX (plan.n_frames, 1); frame++)
      for (int face = 0; face < MAX (plan.n_faces, 1); face++)
        for (int slice = 0; slice < MAX (plan.n_slices >> mip, 1); slice++)
          for (int i = MAX (plan.width >> mip, 1) * MAX (plan.height >> mip, 1); i > 0; i--)
            wg_bytes_put_u32 (texels, WG_RGBA (frame, face, slice, 255 - mip));

  g_autoptr (GBytes) bytes = g_byte_array_free_to_bytes (texels);
  return wg_vtf_build (&plan, bytes);
}

GBytes *
test_build_jpeg (int width, int height)
{
  g_autoptr (GdkPixbuf) pixbuf = gdk_pixbuf_new (GDK_COLORSPACE_RGB, FALSE, 8, width, height);
  g_autoptr (GdkPixbuf) left = gdk_pixbuf_new_subpixbuf (pixbuf, 0, 0, width / 2, height);
  char *data;
  gsize size;

  gdk_pixbuf_fill (pixbuf, 0x2040E0FF);
  gdk_pixbuf_fill (left, 0xF08010FF);
  g_assert_true (gdk_pixbuf_save_to_buffer (pixbuf, &data, &size, "jpeg", NULL, NULL));
  return g_bytes_new_take (data, size);
}
