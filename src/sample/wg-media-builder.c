#include "sample/wg-media-builder.h"

static void
put_glyphs (GByteArray *file, const WgUeGlyph *glyphs, int count)
{
  wg_bytes_put_index (file, count);
  for (const WgUeGlyph *glyph = glyphs; glyph < glyphs + count; glyph++)
    {
      wg_bytes_put_u32 (file, glyph->x);
      wg_bytes_put_u32 (file, glyph->y);
      wg_bytes_put_u32 (file, glyph->width);
      wg_bytes_put_u32 (file, glyph->height);
    }
}

static int
declare_page (WgPackageBuilder *builder, int font, int page)
{
  g_autofree char *name = g_strdup_printf ("Page%d", page);

  return wg_package_builder_declare_in (builder, "Texture", font, name);
}

static void
put_texture (WgPackageBuilder *builder, int reference, WgImage *image, int palette)
{
  wg_package_builder_begin_texture (builder, reference, image->width, image->height, palette);
  wg_package_builder_end_texture (builder, image, TRUE, 1);
}

int
wg_package_builder_add_font (WgPackageBuilder *builder, const char *name, const WgFontPlan *plan)
{
  g_return_val_if_fail (builder != NULL && name != NULL && plan != NULL, 0);

  GByteArray *file = wg_package_builder_get_file (builder);
  g_autofree char *palette_name = g_strconcat (name, "Palette", NULL);
  int palette =
      wg_package_builder_add_palette (builder, palette_name, plan->image->palette, WG_PALETTE_SIZE);
  int font = wg_package_builder_declare (builder, "Font", name), per_page = plan->glyphs_per_page;
  int n_pages = (plan->n_glyphs + per_page - 1) / per_page;

  if (wg_package_builder_get_version (builder) < WG_UE_FIRST_PAGED_FONT)
    {
      put_texture (builder, font, plan->image, palette);
      put_glyphs (file, plan->glyphs, plan->n_glyphs);
      return font;
    }

  for (int page = 0; page < n_pages; page++)
    put_texture (builder, declare_page (builder, font, page), plan->image, palette);
  wg_package_builder_begin (builder, font);
  wg_package_builder_end_properties (builder);
  wg_bytes_put_index (file, n_pages);
  for (int page = 0, first = 0; page < n_pages; page++, first += per_page)
    {
      wg_bytes_put_index (file, declare_page (builder, font, page));
      put_glyphs (file, plan->glyphs + first, MIN (per_page, plan->n_glyphs - first));
    }
  wg_bytes_put_u32 (file, per_page);
  if (wg_package_builder_get_version (builder) >= 69)
    {
      wg_bytes_put_index (file, plan->n_remapped);
      g_byte_array_append (file, (const guint8 *) plan->remap,
                           plan->n_remapped * sizeof *plan->remap);
      wg_bytes_put_u32 (file, plan->n_remapped > 0);
    }
  return font;
}

int
wg_package_builder_add_sound (WgPackageBuilder *builder,
                              const char *class_name,
                              const char *path,
                              const char *format,
                              GBytes *data)
{
  g_return_val_if_fail (builder != NULL && format != NULL && data != NULL, 0);

  int reference = wg_package_builder_declare (builder, class_name, path);
  guint version = wg_package_builder_get_version (builder);

  wg_package_builder_begin (builder, reference);
  wg_package_builder_end_properties (builder);
  wg_package_builder_put_name (builder, format);
  if (version >= 77 && g_str_equal (class_name, "Sound"))
    wg_bytes_put_zeros (wg_package_builder_get_file (builder), version == 77   ? 12
                                                               : version == 78 ? 20
                                                                               : 24);
  wg_package_builder_put_lazy (builder, g_bytes_get_size (data), g_bytes_get_data (data, NULL),
                               g_bytes_get_size (data));
  return reference;
}

GBytes *
wg_wav_build (const gint16 *samples, int n_frames, int channels, int rate, int bits)
{
  g_return_val_if_fail (bits == 8 || bits == 16, NULL);

  GByteArray *file = g_byte_array_new ();
  int frame_bytes = channels * bits / 8;

  g_byte_array_append (file, (const guint8 *) "RIFF....WAVEfmt ", 16);
  wg_bytes_put_u32 (file, 16);
  wg_bytes_put_u16 (file, 1);
  wg_bytes_put_u16 (file, channels);
  wg_bytes_put_u32 (file, rate);
  wg_bytes_put_u32 (file, rate * frame_bytes);
  wg_bytes_put_u16 (file, frame_bytes);
  wg_bytes_put_u16 (file, bits);
  g_byte_array_append (file, (const guint8 *) "data", 4);
  wg_bytes_put_u32 (file, n_frames * frame_bytes);
  for (int i = 0; i < n_frames * channels; i++)
    if (bits == 8)
      wg_bytes_put_u8 (file, (samples[i] + 32768) >> 8);
    else
      wg_bytes_put_u16 (file, samples[i]);
  wg_bytes_patch_u32 (file, 4, file->len - 8);
  return g_byte_array_free_to_bytes (file);
}
