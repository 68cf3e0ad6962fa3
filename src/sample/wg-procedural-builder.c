#include "sample/wg-procedural-builder.h"

#include "base/wg-limits.h"

static int
begin (WgPackageBuilder *builder,
       const char *class_name,
       const char *path,
       int width,
       int height,
       const WgColour *colours)
{
  int reference = wg_package_builder_declare (builder, class_name, path);
  const char *dot = strrchr (path, '.');
  g_autofree char *palette_path = g_strconcat ("Palettes.", dot != NULL ? dot + 1 : path, NULL);
  int palette = wg_package_builder_add_palette (builder, palette_path, colours, WG_PALETTE_SIZE);

  wg_package_builder_begin_texture (builder, reference, width, height, palette);
  return reference;
}

static void
add_property (WgPackageBuilder *builder, const WgSimPropertyInfo *info, double value)
{
  if (info->is_real)
    wg_package_builder_add_float (builder, info->name, value);
  else if (info->maximum == 1)
    wg_package_builder_add_bool (builder, info->name, TRUE);
  else if (info->maximum == 255)
    wg_package_builder_add_byte (builder, info->name, value);
  else
    wg_package_builder_add_int (builder, info->name, value);
}

int
wg_package_builder_add_procedural (WgPackageBuilder *builder,
                                   const WgSimSpec *spec,
                                   int source,
                                   int glass)
{
  g_autofree char *class_name = g_strconcat (wg_sim_kind_get_name (spec->kind), "Texture", NULL);
  int reference = begin (builder, class_name, spec->name, spec->width, spec->height, spec->palette);
  GByteArray *file = wg_package_builder_get_file (builder);
  const GArray *slots = spec->slots;

  for (int i = 0; i < WG_SIM_N_PROPERTIES; i++)
    if (spec->properties[i] != 0 && wg_sim_property_applies (i, spec->kind))
      add_property (builder, wg_sim_property_get_info (i), spec->properties[i]);
  for (guint i = 0; wg_sim_kind_is_water (spec->kind) && i < slots->len; i++)
    wg_package_builder_add_tag (builder, "Drops", i, WG_UE_TYPE_STRUCT, "ADrop",
                                &g_array_index (slots, WgSlot, i), sizeof (WgSlot));
  if (source != 0)
    wg_package_builder_add_object (builder, "SourceTexture", source);
  if (glass != 0)
    wg_package_builder_add_object (builder, "GlassTexture", glass);
  wg_package_builder_end_properties (builder);

  wg_bytes_put_u8 (file, 1);
  wg_package_builder_add_mip (builder, spec->width, spec->height, NULL, 0);
  if (spec->kind == WG_SIM_FIRE)
    {
      wg_bytes_put_index (file, slots->len);
      g_byte_array_append (file, (const guint8 *) slots->data, slots->len * sizeof (WgSlot));
    }
  return reference;
}

int
wg_package_builder_add_frame (
    WgPackageBuilder *builder, const char *path, WgImage *image, int next, float rate)
{
  int reference = begin (builder, "Texture", path, image->width, image->height, image->palette);

  if (next != 0)
    wg_package_builder_add_object (builder, "AnimNext", next);
  if (rate != 0)
    {
      wg_package_builder_add_float (builder, "MinFrameRate", rate);
      wg_package_builder_add_float (builder, "MaxFrameRate", rate);
    }
  wg_package_builder_end_texture (builder, image, FALSE, WG_MAX_MIPS);
  return reference;
}
