#include "support/test-audit.h"

#include "image/wg-mipmaps.h"
#include "sample/wg-quantise.h"
#include "sample/wg-retouch.h"

const char *
test_write_game (void)
{
  return test_put ("Pkg.utx", test_build_replaceable ());
}

const char *
test_put (const char *relative, GBytes *bytes)
{
  g_autofree char *path = g_strconcat ("Game/Textures/", relative, NULL);

  return test_take (path, bytes);
}

GBytes *
test_good_dds (guint32 seed)
{
  return test_build_dds (seed, seed == 4, 2, WG_CODEC_BC1);
}

WgImage *
test_upscale (guint32 seed, int factor)
{
  g_autoptr (WgImage) original = test_blobs (32, 32, seed, FALSE);
  WgImage *large = wg_retouch_enlarge (original, factor, WG_ENLARGE_BICUBIC, TRUE);

  g_test_queue_destroy ((GDestroyNotify) wg_image_unref, large);
  return large;
}

/* `large` may be NULL. It becomes the texture's compressed mips. */
static void
add_texture (WgPackageBuilder *builder, const char *path, guint32 seed, WgImage *large)
{
  g_autoptr (WgImage) blobs = test_blobs (32, 32, seed, FALSE), image = wg_quantise (blobs);
  g_autofree char *palette = g_strdup_printf ("Palette%u", seed);
  int reference = wg_package_builder_declare (builder, "Texture", path);

  wg_package_builder_begin_texture (
      builder, reference, 32, 32,
      wg_package_builder_add_palette (builder, palette, image->palette, WG_PALETTE_SIZE));
  if (large != NULL)
    {
      wg_package_builder_add_bool (builder, "bHasComp", TRUE);
      wg_package_builder_add_byte (builder, "CompFormat", 3);
    }
  wg_package_builder_end_texture (builder, image, FALSE, WG_MAX_MIPS);
  if (large == NULL)
    return;

  g_autoptr (GPtrArray) levels = wg_mipmaps_generate (large, FALSE);
  wg_bytes_put_u8 (wg_package_builder_get_file (builder), levels->len);
  for (guint i = 0; i < levels->len; i++)
    {
      const WgImage *level = levels->pdata[i];
      g_autoptr (GByteArray) blocks = g_byte_array_new ();

      wg_dds_append_blocks (blocks, level, WG_CODEC_BC1);
      wg_package_builder_add_mip (builder, level->width, level->height, blocks->data, blocks->len);
    }
}

void
test_write_rebuilt_pair (void)
{
  g_autoptr (WgPackageBuilder) old = wg_package_builder_new (69), new = wg_package_builder_new (69);

  add_texture (old, "Same", 1, NULL);
  add_texture (old, "Wall.Good", 2, NULL);
  add_texture (old, "Wrong", 3, NULL);
  add_texture (old, "Gone", 4, NULL);
  test_put ("Old.utx", wg_package_builder_finish (old));
  add_texture (new, "Extra", 4, NULL);
  add_texture (new, "Wrong", 3, test_upscale (7, 4));
  add_texture (new, "Wall.Good", 2, test_upscale (2, 4));
  add_texture (new, "Same", 1, NULL);
  test_take ("hd/Textures/old.utx", wg_package_builder_finish (new));
}

JsonObject *
test_report (int status, const char *format, ...)
{
  va_list args;

  va_start (args, format);
  g_autofree char *start = g_strdup_vprintf (format, args),
                  *line = g_strconcat (start, " --json", NULL);
  va_end (args);
  return test_expect (status, test_run_line (NULL, line))->json;
}

JsonObject *
test_expect_file (JsonObject *report, const char *file, const char *status, const char *words)
{
  JsonObject *row = test_json_find (report, "files", "file", file);

  if (row == NULL)
    g_error ("%s is not in the report", file);
  test_assert_contains (json_object_get_string_member (row, "message"), words);
  if (status != NULL)
    g_assert_cmpstr (json_object_get_string_member (row, "status"), ==, status);
  return row;
}

/* `member` is NULL where the array holds the strings themselves. */
static const char *
join (JsonObject *parent, const char *name, const char *member)
{
  JsonArray *array = json_object_get_array_member (parent, name);
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < json_array_get_length (array); i++)
    g_string_append_printf (text, "%s%s", i > 0 ? "," : "",
                            member != NULL ? json_object_get_string_member (
                                                 json_array_get_object_element (array, i), member)
                                           : json_array_get_string_element (array, i));
  g_test_queue_free (text->str);
  return g_string_free (text, FALSE);
}

const char *
test_finding_kinds (JsonObject *row)
{
  return join (row, "findings", "kind");
}

const char *
test_json_join (JsonObject *parent, const char *array)
{
  return join (parent, array, NULL);
}
