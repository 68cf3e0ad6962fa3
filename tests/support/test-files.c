#include "support/test-files.h"

WgColour
test_pattern_colour (int index)
{
  return WG_RGB (index, 255 - index, 7 * index % 256);
}

WgImage *
test_pattern (int width, int height)
{
  WgImage *image = wg_image_new_indexed (width, height, NULL);

  for (int i = 0; i < WG_PALETTE_SIZE; i++)
    image->palette[i] = test_pattern_colour (i);
  for (int i = 0; i < width * height; i++)
    image->indices[i] = i % width + 16 * (i / width);
  return image;
}

static void
add_actor (WgPackageBuilder *builder, int texture)
{
  static const float vector[3] = { 1.5F, -2, 300 };
  static const guint8 region[] = { 0, 9, 0, 0, 0, 3 }, long_payload[300] = { 1 };
  gboolean counted = wg_package_builder_get_version (builder) >= 64;
  guint8 name = wg_package_builder_name (builder, "Torch");
  gint32 number = -7;

  wg_package_builder_begin (builder, wg_package_builder_declare (builder, "Light", "Light0"));
  wg_package_builder_add_state_frame (builder);
  wg_package_builder_add_byte (builder, "LightHue", 200);
  wg_package_builder_add_bool (builder, "bHidden", TRUE);
  wg_package_builder_add_bool (builder, "bStatic", FALSE);
  wg_package_builder_add_float (builder, "DrawScale", 0.1F);
  wg_package_builder_add_object (builder, "Skin", texture);
  wg_package_builder_add_tag (builder, "Tag", 0, WG_UE_TYPE_NAME, NULL, &name, 1);
  wg_package_builder_add_tag (builder, "Slots", 5, WG_UE_TYPE_INT, NULL, &number, 4);
  wg_package_builder_add_tag (builder, "Slots", 200, WG_UE_TYPE_INT, NULL, &number, 4);
  wg_package_builder_add_tag (builder, "Slots", 70000, WG_UE_TYPE_INT, NULL, &number, 4);
  wg_package_builder_add_tag (builder, "Location", 0, WG_UE_TYPE_STRUCT, "Vector", vector,
                              sizeof vector);
  wg_package_builder_add_tag (builder, "Velocity", 0, WG_UE_TYPE_VECTOR, NULL, vector,
                              sizeof vector);
  wg_package_builder_add_tag (builder, "Region", 0, WG_UE_TYPE_STRUCT, "PointRegion", region,
                              sizeof region);
  wg_package_builder_add_tag (builder, "Custom", 0, WG_UE_TYPE_STRUCT, "Vector", long_payload,
                              sizeof long_payload);
  wg_package_builder_add_tag (builder, "List", 0, WG_UE_TYPE_ARRAY, NULL, "\2ab", 3);
  wg_package_builder_add_tag (builder, "Old", 0, WG_UE_TYPE_OLD_STRING, NULL, "old\0junk", 8);
  wg_package_builder_add_tag (builder, "Message", 0, WG_UE_TYPE_STRING, NULL,
                              counted ? "\5caf\xE9" : "caf\xE9", counted ? 6 : 5);
  if (counted)
    wg_package_builder_add_tag (builder, "Wide", 0, WG_UE_TYPE_STRING, NULL, "\x82\x2F\x04\0", 5);
  wg_package_builder_end_properties (builder);
  wg_bytes_put_u32 (wg_package_builder_get_file (builder), 0xDEADBEEF);
}

GBytes *
test_build_package (guint version)
{
  g_autoptr (WgPackageBuilder) builder = wg_package_builder_new (version);
  g_autoptr (WgImage) brick = test_pattern (16, 16), grate = test_pattern (8, 4);
  int texture = wg_package_builder_add_texture (builder, "Wall.Brick", brick, FALSE);

  wg_package_builder_add_texture (builder, "Grate", grate, TRUE);
  add_actor (builder, texture);
  return wg_package_builder_finish (builder);
}

GBytes *
test_build_borrower (const char *palette_path)
{
  g_autoptr (WgPackageBuilder) builder = wg_package_builder_new (69);
  g_autoptr (WgImage) image = test_pattern (16, 16);

  wg_package_builder_begin_texture (
      builder, wg_package_builder_declare (builder, "Texture", "Borrower"), 16, 16,
      wg_package_builder_import (builder, "Palette", palette_path));
  wg_package_builder_end_texture (builder, image, FALSE, 1);
  return wg_package_builder_finish (builder);
}

GBytes *
test_build_lender (WgColour colour)
{
  g_autoptr (WgPackageBuilder) builder = wg_package_builder_new (69);
  WgColour colours[WG_PALETTE_SIZE];

  for (int i = 0; i < WG_PALETTE_SIZE; i++)
    colours[i] = colour;
  wg_package_builder_add_palette (builder, "Shared", colours, WG_PALETTE_SIZE);
  return wg_package_builder_finish (builder);
}

GBytes *
test_build_map (WgBspPlan plan)
{
  static const char entities[] = "{\n\"classname\" \"worldspawn\"\n}\n";
  guint8 counting[4000];

  for (gsize i = 0; i < sizeof counting; i++)
    counting[i] = i;

  g_autoptr (GBytes) text = plan.lumps[0] = g_bytes_new_static (entities, sizeof entities);
  g_autoptr (GBytes) numbers = plan.lumps[1] = g_bytes_new (counting, sizeof counting);
  return wg_bsp_build (&plan);
}

const char *
test_take (const char *relative, GBytes *bytes)
{
  const char *path = test_write (relative, bytes);

  g_bytes_unref (bytes);
  return path;
}

GBytes *
test_patch (GBytes *bytes, gsize offset, guint8 value)
{
  guint8 *copy = g_memdup2 (g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes));

  copy[offset] = value;
  return g_bytes_new_take (copy, g_bytes_get_size (bytes));
}
