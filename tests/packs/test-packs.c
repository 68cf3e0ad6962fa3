/* The game's rules, and compare, audit and collect, as a script sees them. */
#include "support/test-packs.h"
#include "image/png/wg-png.h"
#include "packs/wg-reviews.h"
#include "support/test-cli.h"

#include <glib/gstdio.h>
#include <unistd.h>

static const char *
write_package (void)
{
  return test_take ("Game/Textures/Pkg.utx", test_build_replaceable ());
}

/* RELATIVE is inside the game's Textures. */
static const char *
put (const char *relative, GBytes *bytes)
{
  g_autofree char *path = g_strconcat ("Game/Textures/", relative, NULL);

  return test_take (path, bytes);
}

static GBytes *
good (guint32 seed)
{
  return test_build_dds (seed, seed == 4, 2, WG_CODEC_BC1);
}

static JsonObject *
audit (int status)
{
  return test_expect (status, test_run ("audit", test_path ("Game"), "--json"))->json;
}

static JsonObject *
expect_file (JsonObject *report, const char *file, const char *status, const char *words)
{
  JsonObject *row = test_json_find (report, "files", "file", file);

  g_assert_nonnull (row);
  g_assert_cmpstr (json_object_get_string_member (row, "status"), ==, status);
  test_assert_contains (json_object_get_string_member (row, "message"), words);
  return row;
}

static int
export_width (const char *node, const char *warning)
{
  const TestRun *run =
      test_expect (0, test_run ("export", test_path ("Game/Textures/Pkg.utx"), node,
                                "--replacements", "on", "-o", test_path ("out.png")));
  g_autoptr (WgImage) image = test_load_png (test_path ("out.png"));

  if (warning != NULL)
    test_assert_contains (run->err, warning);
  else
    g_assert_cmpstr (run->err, ==, "");
  return image->width;
}

static void
test_clean_pack (void)
{
  write_package ();
  put ("PKG/wall/stone.DDS", good (1));
  put ("PKG/Stone.dds", test_build_dds (2, FALSE, 4, WG_CODEC_BC3));
  put ("PKG/A/B/Deep.dds", good (3));
  put ("PKG/Fence.dds", good (4));
  put ("PKG/Fence.bump.dds", good (1));

  JsonObject *report = audit (0);
  g_assert_cmpstr (
      json_object_get_string_member (
          expect_file (report, "PKG/wall/stone.DDS", "replaces", "OpenHP1 will use"), "object"),
      ==, "Pkg.Wall.Stone");
  expect_file (report, "PKG/Stone.dds", "replaces", "Pkg.Stone");
  expect_file (report, "PKG/A/B/Deep.dds", "replaces", "Pkg.A.B.Deep");
  expect_file (report, "PKG/Fence.bump.dds", "side-file", "extra layer");
  g_assert_cmpuint (test_json_count (report, "unreplaced"), ==, 3);
  g_assert_cmpstr (
      json_array_get_string_element (json_object_get_array_member (report, "unreplaced"), 0), ==,
      "Pkg.Anim.F0");
  g_assert_cmpint (json_object_get_int_member (
                       test_json_find (report, "coverage", "package", "Pkg"), "replaced"),
                   ==, 4);
  g_assert_cmpint (export_width ("Wall.Stone", NULL), ==, 64);
  g_assert_cmpint (export_width ("Anim.F0", NULL), ==, 32);
}

static void
test_rejected (void)
{
  g_autoptr (GBytes) whole = good (2);
  g_autoptr (WgImage) image = test_blobs (8, 8, 1, FALSE);
  const struct
  {
    GBytes *file;
    const char *words;
  } cases[] = {
    { test_build_dds (2, FALSE, 2, WG_CODEC_BC2), "DXT3" },
    { test_set_u32 (good (2), 4, 24), "124" },
    { test_set_u32 (good (2), 76, 0), "32" },
    { test_set_u32 (good (2), 112, 1), "cube map" },
    { test_set_u32 (good (2), 28, 33), "33 mips" },
    { g_bytes_new_from_bytes (whole, 0, g_bytes_get_size (whole) - 1), "cut short" },
    { g_bytes_new (NULL, 0), "empty" },
    { wg_png_encode (image), "really a PNG" },
  };

  write_package ();
  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      put ("Pkg/Stone.dds", cases[i].file);
      expect_file (audit (1), "Pkg/Stone.dds", "rejected", cases[i].words);
      g_assert_cmpint (export_width ("Stone", cases[i].words), ==, 32);
    }
  test_assert_contains (
      test_expect (2, test_run ("list", test_path ("Game/Textures/Pkg/Stone.dds")))->err,
      "really a PNG");
  put ("Pkg/Stone.dds", test_set_u32 (good (2), 28, 32));
  expect_file (audit (0), "Pkg/Stone.dds", "replaces", "");
}

static void
test_animations (void)
{
  write_package ();
  put ("Pkg/Anim/F1.dds", good (6));
  put ("Pkg/Anim/F2.dds", good (7));
  expect_file (audit (1), "Pkg/Anim/F2.dds", "ignored", "Pkg.Anim.F0");
  g_assert_cmpint (export_width ("Anim.F2", "every frame"), ==, 32);
  put ("Pkg/Anim/F0.dds", test_build_dds (5, FALSE, 4, WG_CODEC_BC1));
  expect_file (audit (1), "Pkg/Anim/F0.dds", "ignored", "differ in size");
  put ("Pkg/Anim/F0.dds", good (5));
  expect_file (audit (0), "Pkg/Anim/F1.dds", "replaces", "");
  g_assert_cmpint (export_width ("Anim.F2", NULL), ==, 64);
  put ("Pkg/Flame.dds", good (1));
  expect_file (audit (1), "Pkg/Flame.dds", "ignored", "FireTexture");
  g_assert_cmpint (export_width ("Flame", "never replaces"), ==, 32);
}

static void
test_case_clash (void)
{
  write_package ();
  put ("Pkg/Stone.dds", good (2));
  put ("Pkg/STONE.dds", test_build_dds (2, FALSE, 4, WG_CODEC_BC1));
  put ("pkg/Fence.dds", good (4));

  JsonObject *report = audit (1);
  g_assert_nonnull (test_json_find (expect_file (report, "Pkg/Stone.dds", "replaces", ""),
                                    "findings", "kind", "case-clash"));
  g_assert_nonnull (
      test_json_find (expect_file (report, "Pkg/STONE.dds", "ignored", "Pkg/Stone.dds"), "findings",
                      "kind", "case-clash"));
  g_assert_nonnull (
      test_json_find (expect_file (report, "pkg/Fence.dds", "ignored", "another folder"),
                      "findings", "kind", "case-clash"));
  g_assert_cmpint (export_width ("Stone", NULL), ==, 64);
}

static void
test_orphans (void)
{
  static const char *const cases[][2] = {
    { "Pkg.Wall.Stone.dds", "Pkg/Wall/Stone.dds" },
    { "Pkg/Deep.dds", "Pkg/A/B/Deep.dds" },
    { "Pkg/Walls/Stone.dds", "Pkg/Wall/Stone.dds" },
    { "Pkg/Fense.dds", "Pkg/Fence.dds" },
    { "Pkg/Fence_x4.dds", "Pkg/Fence.dds" },
    { "Textures/Pkg/Stone.dds", "Pkg/Stone.dds" },
    { "Pgk/Fence.png.dds", "Pkg/Fence.dds" },
    { "Pkg/Unheard.dds", "Check the names" },
    { ".dds", "Check the names" },
  };

  write_package ();
  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    put (cases[i][0], good (1));

  JsonObject *report = audit (1);
  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    g_assert_true (json_object_get_null_member (
        expect_file (report, cases[i][0], "orphan", cases[i][1]), "object"));
}

static void
test_bad_folders (void)
{
  write_package ();
  put ("Pkg/Stone.dds", good (2));
  put ("Locked/a.dds", good (2));
  put ("Pkg/\xFF.dds", good (2));
  g_assert_cmpint (symlink ("..", test_path ("Game/Textures/Pkg/Up")), ==, 0);
  g_assert_cmpint (symlink ("Self.dds", test_path ("Game/Textures/Pkg/Self.dds")), ==, 0);
  g_chmod (test_path ("Game/Textures/Locked"), 0);

  gboolean is_locked = g_access (test_path ("Game/Textures/Locked"), R_OK) != 0;
  const TestRun *run = test_run ("audit", test_path ("Game"), "--json");
  g_chmod (test_path ("Game/Textures/Locked"), 0700);
  test_expect (1, run);
  expect_file (run->json, "Pkg/Stone.dds", "replaces", "");
  g_assert_cmpuint (test_json_count (run->json, "files"), ==, is_locked ? 2 : 3);
  test_assert_contains (run->err, is_locked ? "cannot be read" : "not followed");
  test_assert_contains (
      test_expect (2, test_run ("audit", test_path ("Game"), "--pack", test_path ("None")))->err,
      "cannot be read");
}

static void
test_reports (void)
{
  write_package ();
  put ("Pkg/Stone.dds", good (2));
  put ("=1+<b>\".dds", good (2));

  const char *csv = test_expect (1, test_run ("audit", test_path ("Game"), "--csv", "-"))->text;
  const char *html = test_expect (1, test_run ("audit", test_path ("Game"), "--html", "-"))->text;
  test_assert_contains (csv, "\n\"'=1+<b>\"\".dds\",\"\",\"orphan\"");
  test_assert_contains (html, "=1+&lt;b&gt;&quot;.dds");
  test_assert_contains (html, "src=\"data:image/png;base64,");
  test_assert_contains (html, "<li>Pkg.Fence</li>");
  g_assert_null (strstr (html, "http"));
}

static void
test_compare (void)
{
  const char *package = write_package (), *png = test_path ("stone.png");
  JsonObject *same, *other;

  test_expect (0, test_run ("export", package, "Stone", "-o", png));
  same = test_expect (0, test_run ("compare", package, "Stone", png, "--json"))->json;
  g_assert_true (json_object_get_null_member (same, "psnr"));
  g_assert_cmpfloat (json_object_get_double_member (same, "ssim"), ==, 1);
  other = test_expect (1, test_run ("compare", package, "Stone", package, "Wall.Stone", "--json"))
              ->json;
  g_assert_nonnull (test_json_find (other, "findings", "kind", "content"));
  test_assert_contains (
      test_expect (0, test_run ("compare", png, put ("Pkg/Stone.dds", good (2))))->text,
      "ssim: 0.9");
  test_assert_contains (test_expect (0, test_run ("compare", package, "Stone"))->text,
                        "OpenHP1 will use");
  test_assert_contains (
      test_expect (0, test_run ("compare", package, "Stone", test_take ("a.dds", good (2))))->text,
      "looks for Textures/Pkg/Stone.dds");
}

static void
test_lost_mask (void)
{
  const char *package = write_package (),
             *opaque = test_take ("a.dds", test_build_dds (4, FALSE, 2, WG_CODEC_BC1));

  test_assert_contains (test_expect (1, test_run ("compare", package, "Fence", opaque))->text,
                        "144 texels");
  test_assert_contains (
      test_expect (1, test_run ("compare", package, "Fence", "--compressed"))->text, "144 texels");
  test_assert_contains (test_expect (0, test_run ("check", package))->text, "144 texels");
  test_expect (0, test_run ("export", package, "--compressed", "-o", test_path ("out")));
  g_assert_true (g_file_test (test_path ("out/Pkg/Fence.png"), G_FILE_TEST_EXISTS));
  g_assert_false (g_file_test (test_path ("out/Pkg/Stone.png"), G_FILE_TEST_EXISTS));
  test_assert_contains (
      test_expect (2, test_run ("export", package, "Stone", "--compressed", "-o", "-"))->err,
      "no compressed mips");
}

static gboolean
was_copied (JsonObject *report, const char *file)
{
  return json_object_get_boolean_member (test_json_find (report, "files", "file", file), "copied");
}

static void
test_round_trip (void)
{
  const char *game = test_path ("Game");

  write_package ();
  test_expect (0, test_run ("export", game, "--flat", "--bleed", "-o", test_path ("flat")));
  g_autoptr (WgImage) fence = test_load_png (test_path ("flat/Pkg.Fence.png"));
  g_assert_cmpuint (WG_ALPHA (wg_image_get_colour (fence, 14, 14)), ==, 0);
  g_assert_cmpuint (WG_RED (wg_image_get_colour (fence, 14, 14)), >, 90);

  test_take ("up/Pkg.Fence_4x-Model.dds", good (4));
  test_take ("up/pkg.wall.stone.png.dds", good (1));
  test_take ("up/Pkg.Wall.Stone_second try.dds", good (7));
  test_take ("up/Pkg/A/B/Deep (1).dds", good (3));
  test_take ("up/Pkg.Stone.dds", good (2));
  test_take ("up/Pkg.Anim.F0.dds", test_build_dds (5, FALSE, 2, WG_CODEC_BC2));
  test_take ("up/Stray.dds", good (6));

  JsonObject *before =
      test_expect (1, test_run ("audit", game, "--pack", test_path ("up"), "--json"))->json;
  g_autoptr (WgReviews) reviews = wg_reviews_new ();
  wg_reviews_set (
      reviews,
      json_object_get_string_member (expect_file (before, "Pkg.Stone.dds", "orphan", ""), "hash"),
      "Pkg.Stone", WG_VERDICT_REDO, NULL);
  g_assert_true (wg_reviews_save (reviews, NULL));

  JsonObject *report = test_expect (0, test_run ("collect", game, test_path ("up"), "-o",
                                                 test_path ("new"), "--json"))
                           ->json;
  g_assert_true (was_copied (report, "pkg.wall.stone.png.dds"));
  g_assert_false (was_copied (report, "Pkg.Wall.Stone_second try.dds") ||
                  was_copied (report, "Pkg.Stone.dds") || was_copied (report, "Pkg.Anim.F0.dds") ||
                  was_copied (report, "Stray.dds"));

  JsonObject *after =
      test_expect (0, test_run ("audit", game, "--pack", test_path ("new"), "--json"))->json;
  g_assert_cmpuint (test_json_count (after, "files"), ==, 3);
  expect_file (after, "Textures/Pkg/Wall/Stone.dds", "replaces", "");
  test_assert_contains (
      test_expect (2, test_run ("collect", game, test_path ("up"), "-o", game))->err, "in use");
}

static void
test_sample_pack (void)
{
  static const char *const wanted[] = { "\"rejected\"",  "\"ignored\"", "\"orphan\"",
                                        "\"side-file\"", "\"mask\"",    "\"seam\"",
                                        "\"fringe\"",    "\"colour\"",  "\"content\"",
                                        "\"aspect\"",    "\"mips\"",    "\"case-clash\"" };
  const char *sample = test_sample ("");
  const TestRun *run = test_expect (1, test_run ("audit", sample, "--json"));

  for (gsize i = 0; i < G_N_ELEMENTS (wanted); i++)
    test_assert_contains (run->text, wanted[i]);
  g_assert_cmpuint (
      test_json_count (expect_file (run->json, "Cellar/Plants/Ivy.dds", "replaces", ""),
                       "findings"),
      ==, 0);
  test_assert_contains (test_expect (0, test_run ("check", sample))->text,
                        "Problems: 0. Warnings: 0.");
}

/* Every file replaces the texture that the table names, but for one frame of an animation. */
static void
test_reference_pack (void)
{
  GPtrArray *table = test_shared_table ("expected/ue1/dds.tsv");

  if (table == NULL)
    return;

  JsonObject *report =
      test_expect (1, test_run ("audit", test_shared ("corpus/ut99"), "--pack",
                                test_shared ("corpus/dds-pack/Textures"), "--json"))
          ->json;
  for (guint i = 0; i < table->len; i++)
    {
      const char *file = test_cell (table, i, "file") + strlen ("dds-pack/Textures/");
      JsonObject *row = expect_file (
          report, file, strstr (file, "jptrim2A_00") != NULL ? "ignored" : "replaces", "");

      g_assert_cmpstr (json_object_get_string_member (row, "object"), ==,
                       test_cell (table, i, "replaces"));
    }
}

/* A whole file of one level, all black. */
static void
put_black (const char *relative, guint32 width, guint32 height)
{
  const char *path =
      put (relative,
           test_set_u32 (test_set_u32 (test_set_u32 (good (2), 12, height), 16, width), 28, 1));

  g_assert_no_errno (truncate (path, 128 + (off_t) width * height / 2));
}

static void
test_limits_are_the_games (void)
{
  static const struct
  {
    guint32 width, height;
    const char *words;
  } cases[] = {
    { 16384, 16384, "512 MiB" },
    { 65536, 4, "8192" },
    { 8196, 4, "8192" },
  };

  write_package ();
  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      put_black ("Pkg/Stone.dds", cases[i].width, cases[i].height);
      JsonObject *row = expect_file (audit (1), "Pkg/Stone.dds", "rejected", cases[i].words);
      g_assert_null (strstr (json_object_get_string_member (row, "message"), "32768"));
    }
  put_black ("Pkg/Stone.dds", 8192, 4);
  expect_file (audit (1), "Pkg/Stone.dds", "replaces", "");

  /* Nor is a format that we do not decode the game's reason. */
  put ("Pkg/Stone.dds", test_set_u32 (good (2), 84, 113));
  JsonObject *row = expect_file (audit (1), "Pkg/Stone.dds", "rejected", "only DXT1 and DXT5");
  g_assert_null (strstr (json_object_get_string_member (row, "message"), "Waterglass"));
}

/* One texture, Frame, whose AnimNext is the import NEXT, or nothing. */
static void
write_frame (const char *file, const char *next)
{
  g_autoptr (WgPackageBuilder) builder = wg_package_builder_new (69);
  g_autoptr (WgImage) image = test_pattern (32, 32);
  int palette = wg_package_builder_add_palette (builder, "Colours", image->palette, 256);

  wg_package_builder_begin_texture (
      builder, wg_package_builder_declare (builder, "Texture", "Frame"), 32, 32, palette);
  if (next != NULL)
    wg_package_builder_add_object (builder, "AnimNext",
                                   wg_package_builder_import (builder, "Texture", next));
  wg_package_builder_end_texture (builder, image, FALSE, 1);
  put (file, wg_package_builder_finish (builder));
}

static void
test_animation_across_packages (void)
{
  write_package ();
  write_frame ("First.utx", "Second.Frame");
  write_frame ("Second.utx", "Pkg.Stone");
  put ("Pkg/Stone.dds", good (2));
  put ("Second/Frame.dds", good (2));
  expect_file (audit (1), "Pkg/Stone.dds", "ignored", "First.Frame");
  expect_file (audit (1), "Second/Frame.dds", "ignored", "1 of its 3 frames");
  g_assert_cmpint (export_width ("Stone", "every frame"), ==, 32);
  put ("First/Frame.dds", good (2));
  expect_file (audit (1), "Pkg/Stone.dds", "replaces", "");
  g_assert_cmpint (export_width ("Stone", NULL), ==, 64);
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/packs/clean", test_clean_pack);
  g_test_add_func ("/packs/rejected", test_rejected);
  g_test_add_func ("/packs/animations", test_animations);
  g_test_add_func ("/packs/case-clash", test_case_clash);
  g_test_add_func ("/packs/orphans", test_orphans);
  g_test_add_func ("/packs/bad-folders", test_bad_folders);
  g_test_add_func ("/packs/reports", test_reports);
  g_test_add_func ("/packs/compare", test_compare);
  g_test_add_func ("/packs/lost-mask", test_lost_mask);
  g_test_add_func ("/packs/round-trip", test_round_trip);
  g_test_add_func ("/packs/sample", test_sample_pack);
  g_test_add_func ("/packs/reference", test_reference_pack);
  g_test_add_func ("/packs/limits-are-the-games", test_limits_are_the_games);
  g_test_add_func ("/packs/animation-across-packages", test_animation_across_packages);
  return g_test_run ();
}
