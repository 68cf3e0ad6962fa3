/* Compare, audit and the way to an upscaler and back, as a script sees them. */
#include "image/png/wg-png.h"
#include "packs/wg-reviews.h"
#include "support/test-audit.h"

#include <glib/gstdio.h>
#include <unistd.h>

static JsonObject *
audit (int status)
{
  return test_expect (status, test_run ("audit", test_path ("Game"), "--json"))->json;
}

static void
test_clean_pack (void)
{
  test_write_game ();
  test_put ("PKG/wall/stone.DDS", test_good_dds (1));
  test_put ("PKG/Stone.dds", test_build_dds (2, FALSE, 4, WG_CODEC_BC3));
  test_put ("PKG/A/B/Deep.dds", test_good_dds (3));
  test_put ("PKG/Fence.dds", test_good_dds (4));
  test_put ("PKG/Fence.bump.dds", test_good_dds (1));

  JsonObject *report = audit (0);
  g_assert_cmpstr (json_object_get_string_member (test_expect_file (report, "PKG/wall/stone.DDS",
                                                                    "replaces", "OpenHP1 will use"),
                                                  "object"),
                   ==, "Pkg.Wall.Stone");
  test_expect_file (report, "PKG/Stone.dds", "replaces", "Pkg.Stone");
  test_expect_file (report, "PKG/A/B/Deep.dds", "replaces", "Pkg.A.B.Deep");
  test_expect_file (report, "PKG/Fence.bump.dds", "side-file", "extra layer");
  g_assert_cmpuint (test_json_count (report, "unreplaced"), ==, 3);
  g_assert_cmpstr (
      json_array_get_string_element (json_object_get_array_member (report, "unreplaced"), 0), ==,
      "Pkg.Anim.F0");
  g_assert_cmpint (json_object_get_int_member (
                       test_json_find (report, "coverage", "package", "Pkg"), "replaced"),
                   ==, 4);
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

  test_write_game ();
  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    test_put (cases[i][0], test_good_dds (1));

  JsonObject *report = audit (1);
  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    g_assert_true (json_object_get_null_member (
        test_expect_file (report, cases[i][0], "orphan", cases[i][1]), "object"));
}

static void
test_bad_folders (void)
{
  test_write_game ();
  test_put ("Pkg/Stone.dds", test_good_dds (2));
  test_put ("Locked/a.dds", test_good_dds (2));
  test_put ("Pkg/\xFF.dds", test_good_dds (2));
  g_assert_cmpint (symlink ("..", test_path ("Game/Textures/Pkg/Up")), ==, 0);
  g_assert_cmpint (symlink ("Self.dds", test_path ("Game/Textures/Pkg/Self.dds")), ==, 0);
  g_chmod (test_path ("Game/Textures/Locked"), 0);

  gboolean is_locked = g_access (test_path ("Game/Textures/Locked"), R_OK) != 0;
  const TestRun *run = test_run ("audit", test_path ("Game"), "--json");
  g_chmod (test_path ("Game/Textures/Locked"), 0700);
  test_expect (1, run);
  test_expect_file (run->json, "Pkg/Stone.dds", "replaces", "");
  g_assert_cmpuint (test_json_count (run->json, "files"), ==, is_locked ? 2 : 3);
  test_assert_contains (run->err, is_locked ? "cannot be read" : "not followed");
  test_assert_contains (
      test_expect (2, test_run ("audit", test_path ("Game"), "--pack", test_path ("None")))->err,
      "cannot be read");
}

static void
test_reports (void)
{
  test_write_game ();
  test_put ("Pkg/Stone.dds", test_good_dds (2));
  test_put ("=1+<b>\".dds", test_good_dds (2));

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
  const char *package = test_write_game (), *png = test_path ("stone.png");
  JsonObject *same, *other;

  test_expect (0, test_run ("export", package, "Stone", "-o", png));
  same = test_expect (0, test_run ("compare", package, "Stone", png, "--json"))->json;
  g_assert_true (json_object_get_null_member (same, "psnr"));
  g_assert_cmpfloat (json_object_get_double_member (same, "ssim"), ==, 1);
  other = test_expect (1, test_run ("compare", package, "Stone", package, "Wall.Stone", "--json"))
              ->json;
  g_assert_nonnull (test_json_find (other, "findings", "kind", "content"));
  test_assert_contains (
      test_expect (0, test_run ("compare", png, test_put ("Pkg/Stone.dds", test_good_dds (2))))
          ->text,
      "ssim: 0.9");
  test_assert_contains (test_expect (0, test_run ("compare", package, "Stone"))->text,
                        "OpenHP1 will use");
  test_assert_contains (test_expect (0, test_run ("compare", package, "Stone",
                                                  test_take ("a.dds", test_good_dds (2))))
                            ->text,
                        "looks for Textures/Pkg/Stone.dds");
}

static void
test_lost_mask (void)
{
  const char *package = test_write_game (),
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

  test_write_game ();
  test_expect (0, test_run ("export", game, "--flat", "--bleed", "-o", test_path ("flat")));
  g_autoptr (WgImage) fence = test_load_png (test_path ("flat/Pkg.Fence.png"));
  g_assert_cmpuint (WG_ALPHA (wg_image_get_colour (fence, 14, 14)), ==, 0);
  g_assert_cmpuint (WG_RED (wg_image_get_colour (fence, 14, 14)), >, 90);

  test_take ("up/Pkg.Fence_4x-Model.dds", test_good_dds (4));
  test_take ("up/pkg.wall.stone.png.dds", test_good_dds (1));
  test_take ("up/Pkg.Wall.Stone_second try.dds", test_good_dds (7));
  test_take ("up/Pkg/A/B/Deep (1).dds", test_good_dds (3));
  test_take ("up/Pkg.Stone.dds", test_good_dds (2));
  test_take ("up/Pkg.Anim.F0.dds", test_build_dds (5, FALSE, 2, WG_CODEC_BC2));
  test_take ("up/Stray.dds", test_good_dds (6));

  JsonObject *before =
      test_expect (1, test_run ("audit", game, "--pack", test_path ("up"), "--json"))->json;
  g_autoptr (WgReviews) reviews = wg_reviews_new ();
  wg_reviews_set (reviews,
                  json_object_get_string_member (
                      test_expect_file (before, "Pkg.Stone.dds", "orphan", ""), "hash"),
                  "Pkg.Stone", WG_VERDICT_REDO, NULL);
  g_assert_true (wg_reviews_save (reviews, NULL));

  JsonObject *report = test_expect (1, test_run ("collect", game, test_path ("up"), "-o",
                                                 test_path ("new"), "--json"))
                           ->json;
  g_assert_true (was_copied (report, "pkg.wall.stone.png.dds"));
  g_assert_false (was_copied (report, "Pkg.Wall.Stone_second try.dds") ||
                  was_copied (report, "Pkg.Stone.dds") || was_copied (report, "Pkg.Anim.F0.dds") ||
                  was_copied (report, "Stray.dds"));

  JsonObject *after =
      test_expect (0, test_run ("audit", game, "--pack", test_path ("new"), "--json"))->json;
  g_assert_cmpuint (test_json_count (after, "files"), ==, 3);
  test_expect_file (after, "Textures/Pkg/Wall/Stone.dds", "replaces", "");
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
      test_json_count (test_expect_file (run->json, "Cellar/Plants/Ivy.dds", "replaces", ""),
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
      JsonObject *row = test_expect_file (
          report, file, strstr (file, "jptrim2A_00") != NULL ? "ignored" : "replaces", "");

      g_assert_cmpstr (json_object_get_string_member (row, "object"), ==,
                       test_cell (table, i, "replaces"));
    }
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/packs/clean", test_clean_pack);
  g_test_add_func ("/packs/orphans", test_orphans);
  g_test_add_func ("/packs/bad-folders", test_bad_folders);
  g_test_add_func ("/packs/reports", test_reports);
  g_test_add_func ("/packs/compare", test_compare);
  g_test_add_func ("/packs/lost-mask", test_lost_mask);
  g_test_add_func ("/packs/round-trip", test_round_trip);
  g_test_add_func ("/packs/sample", test_sample_pack);
  g_test_add_func ("/packs/reference", test_reference_pack);
  return g_test_run ();
}
