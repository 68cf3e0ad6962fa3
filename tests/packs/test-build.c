/* Building a pack from an upscaler's results, and mending it afterwards. */
#include "image/png/wg-png.h"
#include "image/wg-resample.h"
#include "packs/build/wg-manifest.h"
#include "packs/build/wg-pack-mend.h"
#include "sample/wg-retouch.h"
#include "support/test-audit.h"

#include <glib/gstdio.h>

#define COLLECT "collect @Game @up -o @pack"
#define AUDIT "audit @Game --pack @pack"
#define STONE "Textures/Pkg/Stone.dds"
#define FENCE "Textures/Pkg/Fence.dds"

static const char *
put_picture (const char *name, WgImage *image)
{
  g_autofree char *path = g_strconcat ("up/", name, NULL);

  return test_take (path, wg_png_encode (image));
}

static void
write_sources (void)
{
  test_write_game ();
  put_picture ("Pkg.Stone_x4.png", test_upscale (2, 4));
  put_picture ("Pkg.Fence_x4.png", test_upscale (4, 4));
}

static const char *
hash_file (const char *relative)
{
  g_autoptr (GBytes) bytes = test_read (test_path (relative));
  char *hash = g_compute_checksum_for_bytes (G_CHECKSUM_SHA256, bytes);

  g_test_queue_free (hash);
  return hash;
}

static gboolean
exists (const char *relative)
{
  return g_file_test (test_path (relative), G_FILE_TEST_EXISTS);
}

static gboolean
get_flag (JsonObject *report, const char *file, const char *member)
{
  return json_object_get_boolean_member (test_expect_file (report, file, NULL, ""), member);
}

static const char *
audit_kinds (const char *file)
{
  return test_finding_kinds (
      test_expect_file (test_run_line (NULL, AUDIT " --json")->json, file, "replaces", ""));
}

static void
test_pictures (void)
{
  write_sources ();

  JsonObject *before = test_report (1, "audit @Game --pack @up");
  g_assert_cmpstr (
      test_finding_kinds (test_expect_file (before, "Pkg.Fence_x4.png", "picture", "Pkg.Fence")),
      ==, "mask");
  g_assert_cmpstr (
      test_finding_kinds (test_expect_file (before, "Pkg.Stone_x4.png", "picture", "")), ==, "");

  JsonObject *report = test_report (0, COLLECT),
             *fence = test_expect_file (report, "Pkg.Fence_x4.png", NULL, FENCE),
             *stone = test_expect_file (report, "Pkg.Stone_x4.png", NULL, STONE);
  g_assert_cmpstr (json_object_get_string_member (fence, "encoded"), ==, "DXT5");
  g_assert_cmpstr (test_json_join (fence, "mended"), ==, "mask,mips");
  g_assert_cmpstr (json_object_get_string_member (stone, "encoded"), ==, "DXT1");
  g_assert_cmpstr (test_json_join (stone, "mended"), ==, "mips");
  for (WgTarget target = 0; target < WG_TARGET_PACKAGES; target++)
    g_assert_cmpuint (
        test_json_count (test_report (0, AUDIT " --target %s", wg_target_get_name (target)),
                         "files"),
        ==, 2);

  test_report (0, COLLECT " --mend none");
  g_assert_cmpstr (audit_kinds (FENCE), ==, "mask");
  test_assert_contains (test_expect (2, test_run_line (NULL, COLLECT " --mend aspect"))->err,
                        "cannot be mended");
}

static void
test_only_what_changed (void)
{
  write_sources ();
  test_report (0, COLLECT);

  JsonObject *report = test_report (0, COLLECT);
  g_assert_true (get_flag (report, "Pkg.Stone_x4.png", "unchanged") &&
                 get_flag (report, "Pkg.Fence_x4.png", "unchanged"));

  const char *old = hash_file ("pack/" STONE);
  put_picture ("Pkg.Stone_x4.png", test_upscale (2, 2));
  report = test_report (0, COLLECT);
  g_assert_false (get_flag (report, "Pkg.Stone_x4.png", "unchanged"));
  g_assert_true (get_flag (report, "Pkg.Fence_x4.png", "unchanged"));
  g_assert_cmpstr (hash_file ("pack/" STONE), !=, old);

  g_assert_no_errno (g_remove (test_path ("pack/" FENCE)));
  g_assert_false (get_flag (test_report (0, COLLECT), "Pkg.Fence_x4.png", "unchanged"));
  g_assert_true (exists ("pack/" FENCE));
}

static void
test_others_work_is_kept (void)
{
  write_sources ();
  test_report (0, COLLECT);
  test_take ("pack/" STONE, test_good_dds (2));

  const char *painted = hash_file ("pack/" STONE);
  test_expect_file (test_report (1, COLLECT), "Pkg.Stone_x4.png", NULL, "left as it is");
  g_assert_cmpstr (hash_file ("pack/" STONE), ==, painted);
  test_report (0, COLLECT " --overwrite");
  g_assert_cmpstr (hash_file ("pack/" STONE), !=, painted);

  test_write_text ("busy/notes.txt", "mine");
  test_assert_contains (test_expect (2, test_run_line (NULL, "collect @Game @up -o @busy"))->err,
                        "is not empty");
  test_assert_contains (
      test_expect (2, test_run_line (NULL, "collect @Game @up -o @up --overwrite"))->err,
      "never changed");
  test_assert_contains (
      test_expect (2, test_run_line (NULL, "collect @Game @up -o @Game --overwrite"))->err,
      "never changes a game");
}

static void
test_left_out (void)
{
  static const char *const cases[][2] = {
    { "Pkg.Stone_n.png", "extra layer" },
    { "Pkg.Stone_x4_Normal.png", "extra layer" },
    { "Pkg.A.B.Deep_normal.png", "extra layer" },
    { "Pkg.Stone.bump.png", "OpenHP1 will not read" },
    { "Pkg.Flame.png", "FireTexture" },
    { "Untitled.png", "no texture" },
    { "Pkg.Stone.png", "Pkg.Stone_x4.png is for the same texture" },
  };

  write_sources ();
  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    put_picture (cases[i][0], test_upscale (2, i == 6 ? 1 : 4));
  test_write_text ("up/Pkg.Wall.Stone.png", "not a picture");

  JsonObject *report = test_report (1, COLLECT);
  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    g_assert_false (json_object_get_boolean_member (
        test_expect_file (report, cases[i][0], NULL, cases[i][1]), "copied"));
  g_assert_false (get_flag (report, "Pkg.Wall.Stone.png", "copied"));
  g_assert_cmpuint (test_json_count (test_report (0, AUDIT), "files"), ==, 2);
}

static void
test_nothing_to_build (void)
{
  test_write_game ();
  test_write_text ("up/readme.txt", "");
  test_assert_contains (test_expect (1, test_run_line (NULL, COLLECT))->text, "nothing was built");
  g_assert_false (exists ("pack"));
}

static void
test_side_files (void)
{
  write_sources ();
  put_picture ("Pkg.Stone.bump.png", test_upscale (1, 2));
  put_picture ("Pkg.A.B.Deep.bump.png", test_upscale (1, 2));
  test_take ("up/Pkg/Stone.detail.dds", test_good_dds (1));
  test_write_text ("up/Pkg.Stone.dds.flags", "\xEF\xBB\xBF"
                                             "800\r\n");

  test_expect_file (test_report (1, COLLECT " --target d3d10"), "Pkg.A.B.Deep.bump.png", NULL,
                    "only beside");
  g_assert_cmpstr (hash_file ("pack/Textures/Pkg/Stone.detail.dds"), ==,
                   hash_file ("up/Pkg/Stone.detail.dds"));

  JsonObject *report = test_report (0, AUDIT " --target d3d10");
  g_autoptr (GBytes) flags = test_read (test_path ("pack/" STONE ".flags"));
  test_expect_file (report, "Textures/Pkg/Stone.bump.dds", "side-file", "will use");
  g_assert_cmpmem (g_bytes_get_data (flags, NULL), g_bytes_get_size (flags), "0x800\n", 6);

  report = test_report (1, "collect @Game @up -o @nine --target d3d9");
  g_assert_true (get_flag (report, "Pkg.Stone.dds.flags", "copied"));
  g_assert_false (get_flag (report, "Pkg.Stone.bump.png", "copied"));
}

static void
test_fitted_to_the_target (void)
{
  test_write_game ();
  put_picture ("Pkg.Stone.png", test_upscale (2, 3));
  test_expect_file (test_report (0, COLLECT " --target d3d9"), "Pkg.Stone.png", NULL, "to 64 × 64");
  test_report (0, AUDIT " --target d3d9");
}

static void
test_dds_is_copied (void)
{
  test_write_game ();
  test_take ("up/Pkg.Fence.dds", test_build_dds (4, FALSE, 2, WG_CODEC_BC1));
  g_assert_true (json_object_get_null_member (
      test_expect_file (test_report (0, COLLECT), "Pkg.Fence.dds", NULL, "Copied"), "encoded"));
  g_assert_cmpstr (hash_file ("pack/" FENCE), ==, hash_file ("up/Pkg.Fence.dds"));
  g_assert_cmpstr (test_json_join (test_expect_file (test_report (0, COLLECT " --mend mask"),
                                                     "Pkg.Fence.dds", NULL, "DXT5"),
                                   "mended"),
                   ==, "mask");
}

/* Writes a source that has that fault, and returns its place in the pack. */
static const char *
plant (WgFindingKind kind)
{
  g_autoptr (WgImage) fence = test_blobs (32, 32, 4, TRUE),
                      rimmed = wg_retouch_enlarge (fence, 4, WG_ENLARGE_BICUBIC, TRUE);
  WgImage *stone = test_upscale (2, 4);

  wg_retouch_add_rim (rimmed, 4, WG_RGB (255, 255, 255));
  if (kind == WG_FINDING_MASK || kind == WG_FINDING_FRINGE)
    {
      put_picture ("source/Pkg.Fence.png", kind == WG_FINDING_MASK ? test_upscale (4, 4) : rimmed);
      return FENCE;
    }
  if (kind == WG_FINDING_COLOUR)
    wg_retouch_tint (stone, (int[]){ 80, 100, 115 }, (int[3]){ 0 });
  if (kind == WG_FINDING_SEAM)
    wg_retouch_add_seam (stone, FALSE, 40);
  test_take ("up/source/Pkg.Stone.dds",
             wg_dds_build (stone, WG_CODEC_BC1, kind == WG_FINDING_MIPS ? 1 : WG_MAX_MIPS, NULL));
  return STONE;
}

/* The result may be NULL. */
static WgMendUndo *
mend_pack (WgFindingKind kind, WgProblems *problems)
{
  g_autoptr (WgGame) game = wg_game_new (test_path ("Game"));
  g_autoptr (WgAudit) audit = wg_audit_new (game, test_path ("pack"), WG_TARGET_OPENHP1);

  g_assert_true (wg_audit_run (audit, NULL, NULL, NULL));
  return wg_pack_mend (audit, audit->files, kind, problems, NULL, NULL, NULL);
}

static void
test_mend (gconstpointer data)
{
  WgFindingKind kind = GPOINTER_TO_INT (data);
  const char *name = wg_finding_kind_get_name (kind), *place = plant (kind);
  g_autofree char *built = g_strconcat ("pack/", place, NULL);
  g_autoptr (WgProblems) problems = wg_problems_new ();

  test_write_game ();
  test_report (0, COLLECT " --mend none");
  g_assert_cmpstr (audit_kinds (place), ==, name);

  const char *faulty = hash_file (built);
  guint64 sources = test_measure_folder (test_path ("up"));
  g_autoptr (WgMendUndo) undo = mend_pack (kind, problems);
  g_assert_cmpuint (wg_mend_undo_count (undo), ==, 1);
  g_assert_cmpstr (audit_kinds (place), ==, "");
  g_assert_cmpuint (test_measure_folder (test_path ("up")), ==, sources);

  /* Another build keeps the mend. */
  test_report (0, COLLECT " --mend none");
  g_assert_cmpstr (audit_kinds (place), ==, "");
  g_assert_true (wg_mend_undo_apply (undo, problems, NULL));
  g_assert_cmpstr (hash_file (built), ==, faulty);
  test_report (0, COLLECT " --mend none");
  g_assert_cmpstr (hash_file (built), ==, faulty);

  test_report (0, COLLECT " --mend %s", name);
  g_assert_cmpstr (audit_kinds (place), ==, "");
}

static void
test_mend_leaves_others_work (void)
{
  g_autoptr (WgProblems) problems = wg_problems_new ();

  test_write_game ();
  plant (WG_FINDING_MASK);
  test_report (0, COLLECT " --mend none");
  g_autoptr (WgMendUndo) first = mend_pack (WG_FINDING_MASK, problems);
  test_take ("pack/" FENCE, test_build_dds (4, FALSE, 2, WG_CODEC_BC1));

  const char *painted = hash_file ("pack/" FENCE);
  g_assert_true (wg_mend_undo_apply (first, problems, NULL));
  g_autoptr (WgMendUndo) second = mend_pack (WG_FINDING_MASK, problems);
  g_assert_cmpuint (wg_mend_undo_count (second), ==, 0);
  g_assert_cmpuint (wg_problems_count (problems, WG_SEVERITY_WARNING), ==, 2);
  g_assert_cmpstr (hash_file ("pack/" FENCE), ==, painted);
}

static void
test_verdict_on_a_built_file (void)
{
  g_autoptr (WgReviews) reviews = wg_reviews_new ();

  write_sources ();
  test_report (0, COLLECT);
  wg_reviews_set (reviews,
                  json_object_get_string_member (
                      test_expect_file (test_report (0, AUDIT), STONE, NULL, ""), "hash"),
                  "Pkg.Stone", WG_VERDICT_REDO, "Too soft.");
  g_assert_true (wg_reviews_save (reviews, NULL));
  test_expect_file (test_report (1, COLLECT), "Pkg.Stone_x4.png", NULL, "Too soft.");
  g_assert_false (exists ("pack/" STONE));
  put_picture ("Pkg.Stone_x4.png", test_upscale (2, 2));
  test_report (0, COLLECT);
  g_assert_true (exists ("pack/" STONE));
}

static void
test_zip (void)
{
  write_sources ();
  test_report (0, COLLECT);
  test_take ("pack/Textures/Stray.dds", test_good_dds (1));
  test_report (1, AUDIT " --zip @pack.zip");

  JsonObject *report = test_report (0, "audit @Game --pack @pack.zip");
  g_assert_cmpuint (test_json_count (report, "files"), ==, 2);
  g_assert_cmpstr (
      json_object_get_string_member (test_expect_file (report, FENCE, "replaces", ""), "hash"), ==,
      json_object_get_string_member (test_expect_file (test_report (1, AUDIT), FENCE, NULL, ""),
                                     "hash"));
}

static void
test_manifest_versions (void)
{
  g_autoptr (GBytes) sample =
      test_read (g_test_get_filename (G_TEST_DIST, "tests/packs/manifest-version-1.json", NULL));

  test_write ("pack/" WG_MANIFEST_NAME, sample);

  WgManifest *manifest = wg_manifest_open (test_path ("pack"), NULL);
  const WgManifestEntry *entry = wg_manifest_get (manifest, FENCE);
  g_assert_cmpstr (entry->source, ==, "/art/100% done/Pkg.Fence.png");
  g_assert_cmpuint (entry->asked, ==, WG_MENDS_FOR_PICTURES);
  g_assert_cmpuint (entry->added, ==, WG_MEND (WG_FINDING_SEAM));
  g_assert_cmpint (entry->codec, ==, WG_CODEC_BC3);
  g_assert_cmpint (wg_manifest_get (manifest, STONE)->codec, ==, WG_CODEC_PLAIN);
  wg_manifest_free (manifest);

  write_sources ();
  test_write_text ("pack/" WG_MANIFEST_NAME, "{\"version\":2}");
  test_assert_contains (test_expect (2, test_run_line (NULL, COLLECT))->err, "later Waterglass");
  test_write_text ("pack/" WG_MANIFEST_NAME, "{\"vers");
  test_assert_contains (test_expect (2, test_run_line (NULL, COLLECT))->err, WG_MANIFEST_NAME);
  test_write ("pack/" WG_MANIFEST_NAME, sample);
  test_report (0, COLLECT);
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/build/pictures", test_pictures);
  g_test_add_func ("/build/only-what-changed", test_only_what_changed);
  g_test_add_func ("/build/others-work-is-kept", test_others_work_is_kept);
  g_test_add_func ("/build/left-out", test_left_out);
  g_test_add_func ("/build/nothing-to-build", test_nothing_to_build);
  g_test_add_func ("/build/side-files", test_side_files);
  g_test_add_func ("/build/fitted-to-the-target", test_fitted_to_the_target);
  g_test_add_func ("/build/dds-is-copied", test_dds_is_copied);
  g_test_add_func ("/build/mend-leaves-others-work", test_mend_leaves_others_work);
  g_test_add_func ("/build/verdict-on-a-built-file", test_verdict_on_a_built_file);
  g_test_add_func ("/build/zip", test_zip);
  g_test_add_func ("/build/manifest-versions", test_manifest_versions);
  for (WgFindingKind kind = 0; kind < WG_N_FINDING_KINDS; kind++)
    {
      g_autofree char *path = g_strconcat ("/build/mend/", wg_finding_kind_get_name (kind), NULL);

      if (WG_MEND (kind) & WG_ALL_MENDS)
        g_test_add_data_func (path, GINT_TO_POINTER (kind), test_mend);
    }
  return g_test_run ();
}
