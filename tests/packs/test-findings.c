/* Each kind of finding and the figures, on pictures of our own; and the store of verdicts. */
#include "base/output/wg-output.h"
#include "base/wg-content-hash.h"
#include "image/dds/wg-direct-texture.h"
#include "image/png/wg-png-texture.h"
#include "image/png/wg-png.h"
#include "image/wg-resample.h"
#include "packs/findings/wg-comparison.h"
#include "packs/findings/wg-pairing.h"
#include "packs/wg-reviews.h"
#include "sample/wg-retouch.h"
#include "support/test-packs.h"
#include "unreal/textures/wg-unreal-texture.h"

#include <math.h>

/* Takes over BYTES, a PNG or a DDS. */
static WgTexture *
open_bytes (GBytes *bytes)
{
  g_autoptr (GBytes) owned = bytes;
  g_autoptr (WgSource) source = wg_source_new_for_bytes ("a", owned, NULL);

  return wg_dds_texture_open (source, NULL, NULL, NULL) ?: wg_png_texture_open (source, NULL, NULL);
}

static WgCompareResult *
compare (WgImage *original, GBytes *other)
{
  g_autoptr (WgTexture) a = open_bytes (wg_png_encode (original)), b = open_bytes (other);

  return wg_compare (a, b, WG_COMPARE_OVERLAYS, NULL);
}

/* Every finding must also say where, and what to do. */
static void
expect_in_file (WgImage *original, GBytes *other, const char *kinds)
{
  g_autoptr (WgCompareResult) result = compare (original, other);
  g_autofree char *found = wg_findings_join_kinds (result->findings, wg_finding_kind_get_name);

  g_assert_cmpstr (found, ==, kinds);
  for (guint i = 0; i < result->findings->len; i++)
    {
      const WgFinding *finding = result->findings->pdata[i];

      g_assert_nonnull (finding->remedy);
      g_assert_nonnull (memchr (finding->overlay->indices, WG_MARK_FAULT,
                                wg_image_count_texels (finding->overlay)));
    }
}

static void
expect (WgImage *original, WgImage *other, const char *kinds)
{
  expect_in_file (original, wg_dds_build (other, WG_CODEC_BC3, WG_MAX_MIPS, NULL), kinds);
}

static WgImage *
enlarge (WgImage *image)
{
  return wg_retouch_enlarge (image, 4, WG_ENLARGE_LANCZOS, FALSE);
}

static void
test_tiny_pictures (void)
{
  g_autoptr (WgImage) blobs = test_blobs (16, 16, 1, FALSE), original = wg_resample (blobs, 4, 4),
                      stranger = test_blobs (16, 16, 2, FALSE);
  g_autoptr (WgImage) exact = wg_retouch_enlarge (original, 4, WG_ENLARGE_NEAREST, FALSE),
                      wide = wg_resample (exact, 16, 8);

  expect (original, stranger, "content");
  expect (original, wide, "aspect");
  expect (original, exact, "");
}

static void
test_seam (void)
{
  g_autoptr (WgImage) wall = test_blobs (64, 64, 1, FALSE), skin = test_blobs (64, 64, 1, FALSE);

  for (int i = 0; i < 64 * 64; i++)
    skin->colours[i] =
        (skin->colours[i] >> 2 & 0x3F3F3F) + WG_RGB (i % 64 * 2, i % 64 * 2, i % 64 * 2);

  g_autoptr (WgImage) large_wall = enlarge (wall), large_skin = enlarge (skin);
  expect (wall, large_wall, "");
  wg_retouch_add_seam (large_wall, FALSE, 24);
  wg_retouch_add_seam (large_skin, FALSE, 24);
  expect (wall, large_wall, "seam");
  expect (skin, large_skin, "");
}

static void
test_mask (void)
{
  g_autoptr (WgImage) original = test_blobs (32, 32, 1, TRUE), large = enlarge (original),
                      opaque = wg_image_make_opaque (large);
  g_autoptr (WgCompareResult) lost = compare (original, wg_png_encode (opaque));

  expect (original, large, "");
  expect (original, opaque, "mask");
  test_assert_contains (wg_findings_find (lost->findings, WG_FINDING_MASK)->message, "144 texels");
  wg_retouch_move_mask (large, large->width / 8, 0);
  expect (original, large, "mask");

  g_autoptr (WgImage) solid = wg_image_make_opaque (original);
  g_autoptr (WgCompareResult) gained = compare (solid, wg_png_encode (large));
  test_assert_contains (wg_findings_find (gained->findings, WG_FINDING_MASK)->message,
                        "new transparency");
}

/* Of the opaque DDS and of the package's own opaque compressed mips alike. */
static void
test_lost_mask_is_marked (void)
{
  const char *path = test_take ("Pkg.utx", test_build_replaceable ());
  g_autoptr (WgGame) game = wg_game_new (NULL);
  WgUePackage *package = wg_game_get_package (game, path, NULL);
  g_autoptr (WgTexture) fence = wg_unreal_texture_open (
      game, &(WgExport){ package, wg_ue_package_find (package, "Fence", "Texture", 0) }, NULL,
      NULL);
  g_autoptr (WgSource) dds =
      wg_source_open (test_take ("a.dds", test_build_dds (4, FALSE, 1, WG_CODEC_BC1)), NULL);
  WgTexture *copies[] = { wg_dds_texture_open (dds, NULL, NULL, NULL),
                          wg_texture_ref (fence->compressed) };

  for (gsize i = 0; i < G_N_ELEMENTS (copies); i++)
    {
      g_autoptr (WgPairing) pairing = wg_pairing_new ();
      guint counts[WG_PALETTE_SIZE] = { 0 };

      wg_pairing_set_side (pairing, WG_SIDE_ORIGINAL, "", wg_texture_ref (fence));
      wg_pairing_set_side (pairing, WG_SIDE_OTHER, "", copies[i]);
      wg_pairing_load (pairing);

      const WgImage *overlay =
          wg_findings_find (pairing->comparison->findings, WG_FINDING_MASK)->overlay;
      wg_image_count_indices (overlay, counts);
      g_assert_cmpuint (counts[WG_MARK_FAULT], ==, 144);
      g_assert_cmpuint (overlay->indices[8 * 32 + 8], ==, WG_MARK_FAULT);
    }
}

static void
test_fringe (void)
{
  g_autoptr (WgImage) original = test_blobs (32, 32, 1, TRUE), under = enlarge (original);

  wg_retouch_fill_under_mask (under, WG_RGB (255, 0, 255));
  expect (original, under, "fringe");
  /* DXT1 cannot help being black under its mask. */
  expect_in_file (original, wg_dds_build (under, WG_CODEC_BC1, WG_MAX_MIPS, NULL), "");

  wg_retouch_fill_under_mask (original, WG_RGB (0, 0, 0));
  g_autoptr (WgImage) smeared = enlarge (original);
  expect (original, smeared, "fringe");
}

static void
test_whole_picture (void)
{
  g_autoptr (WgImage) original = test_blobs (64, 64, 1, FALSE), detailed = enlarge (original),
                      tinted = enlarge (original), flipped = enlarge (original);

  wg_retouch_sharpen (detailed, 150);
  wg_retouch_add_noise (detailed, 24, 1);
  expect (original, detailed, "");
  wg_retouch_tint (tinted, (int[]){ 110, 100, 100 }, (int[3]){ 0 });
  expect (original, tinted, "colour");
  wg_retouch_flip (flipped, TRUE);
  expect (original, flipped, "content");
  expect_in_file (original, wg_dds_build (detailed, WG_CODEC_BC1, 3, NULL), "mips");
  expect_in_file (original, wg_dds_build (detailed, WG_CODEC_BC1, WG_MAX_MIPS, flipped), "mips");
}

static void
test_metrics (void)
{
  g_autoptr (WgImage) a = wg_image_new_rgba (16, 16), b = wg_image_new_rgba (48, 48);

  for (int i = 0; i < 48 * 48; i++)
    {
      a->colours[i % 256] = WG_RGB (100, 100, 100);
      b->colours[i] = WG_RGB (110, 110, 110);
    }

  g_autoptr (WgCompareResult) same = compare (a, wg_png_encode (a)),
                              apart = compare (a, wg_png_encode (b));
  g_assert_true (isinf (same->metrics.psnr));
  g_assert_cmpfloat_with_epsilon (same->metrics.ssim, 1, 1e-9);
  g_assert_cmpfloat_with_epsilon (apart->metrics.psnr, 20 * log10 (25.5), 1e-9);
  g_assert_cmpfloat_with_epsilon (apart->metrics.ssim, (22000 + 6.5025) / (22100 + 6.5025), 1e-9);
}

/* The banded path for huge files must give what averaging the whole would. */
static void
test_bounded_load (void)
{
  g_autoptr (WgTexture) texture = open_bytes (test_build_dds (1, TRUE, 4, WG_CODEC_BC3));
  g_autoptr (WgImage) whole = wg_texture_load_image (texture, 0, NULL, NULL),
                      expected = wg_resample (whole, 16, 16);
  g_autoptr (WgImage) banded = wg_compare_load (texture, 0, TRUE, 20, NULL);

  g_assert_cmpmem (banded->colours, wg_image_count_bytes (banded), expected->colours,
                   wg_image_count_bytes (expected));
}

/* Saved verdicts depend on it, so it must never change. This is the algorithm's published example.
 */
static void
test_hash_is_stable (void)
{
  static const char text[] = "The quick brown fox jumps over the lazy dog";
  g_autoptr (WgSource) source = test_source (text, strlen (text));
  g_autofree char *hash = wg_content_hash (source, NULL);

  g_assert_cmpstr (hash, ==, "e34bbc7bbc071b6c7a433ca9c49a9347");
}

static void
test_reviews (void)
{
  g_autoptr (WgReviews) first = wg_reviews_new (), second = wg_reviews_new (),
                        later = wg_reviews_new ();
  g_autofree char *note = NULL;

  /* Two windows, neither of which has seen the other's verdict. */
  wg_reviews_set (first, "aa", "P.One", WG_VERDICT_REDO, "too “dark”");
  wg_reviews_set (second, "bb", "P.Two", WG_VERDICT_ACCEPT, NULL);
  g_assert_true (wg_reviews_save (first, NULL) && wg_reviews_save (second, NULL) &&
                 wg_reviews_load (later, NULL));
  g_assert_cmpint (wg_reviews_get (later, "aa", "P.One", NULL), ==, WG_VERDICT_REDO);
  g_assert_cmpint (wg_reviews_get (later, "bb", "P.Three", NULL), ==, WG_VERDICT_NONE);
  wg_reviews_set (later, "dd", "misnamed.dds", WG_VERDICT_ACCEPT, NULL);
  g_assert_cmpint (wg_reviews_get (later, "dd", "P.Four", NULL), ==, WG_VERDICT_ACCEPT);
  g_assert_cmpint (wg_reviews_get (later, "bb", "P.Two", NULL), ==, WG_VERDICT_ACCEPT);
  g_assert_cmpint (wg_reviews_get (later, "cc", "P.One", &note), ==, WG_VERDICT_CHANGED);
  g_assert_cmpstr (note, ==, "too “dark”");
  g_assert_cmpint (wg_reviews_get (later, "cc", "P.Three", NULL), ==, WG_VERDICT_NONE);
}

/* A copy of the sample, after a save has rewritten it. */
static WgReviews *
open_sample_reviews (const char *name)
{
  g_autoptr (GBytes) sample =
      test_read (g_test_get_filename (G_TEST_DIST, "tests", "packs", name, NULL));
  g_autoptr (WgReviews) writer = wg_reviews_new ();
  g_autofree char *path = wg_reviews_dup_path ();
  WgReviews *reviews = wg_reviews_new ();

  wg_reviews_set (writer, "ee", "P.Other", WG_VERDICT_ACCEPT, NULL);
  g_assert_true (wg_output_save (path, sample, NULL) && wg_reviews_save (writer, NULL) &&
                 wg_reviews_load (reviews, NULL));
  return reviews;
}

static void
test_reviews_version_2 (void)
{
  g_autoptr (WgReviews) reviews = open_sample_reviews ("reviews-version-2.json");
  const char *hash = "0123456789abcdef", *bricks = "Cellar.Wall.Bricks";

  g_assert_cmpint (wg_reviews_get (reviews, hash, bricks, NULL), ==, WG_VERDICT_ACCEPT);
  g_assert_cmpint (
      wg_reviews_look_up (reviews, &(WgReviewKey){ hash, bricks, "Cellar/Bricks copy.dds" }, NULL),
      ==, WG_VERDICT_REDO);
  g_assert_cmpint (wg_reviews_get (reviews, "00112233445566ff", "Cellar.Floor.Moss", NULL), ==,
                   WG_VERDICT_REDO);
  g_assert_cmpint (wg_reviews_get (reviews, "ff", "Cellar.Floor.Moss", NULL), ==, WG_VERDICT_NONE);
}

/* The second window decides before it can know of the first one's verdict. */
static void
test_reviews_that_cross (void)
{
  g_autoptr (WgReviews) first = wg_reviews_new (), second = wg_reviews_new ();
  const WgReviewKey one = { "aa", "P.One" }, two = { "bb", "P.Two" };
  g_autofree char *kept = NULL, *other = NULL;

  wg_reviews_accept_unreviewed (second, &one);
  wg_reviews_set_verdict (second, &two, WG_VERDICT_ACCEPT);
  wg_reviews_set (first, "aa", "P.One", WG_VERDICT_REDO, "dark");
  wg_reviews_set (first, "bb", "P.Two", WG_VERDICT_REDO, "pale");
  g_assert_true (wg_reviews_save (first, NULL) && wg_reviews_save (second, NULL));
  g_assert_cmpint (wg_reviews_look_up (second, &one, &kept), ==, WG_VERDICT_REDO);
  g_assert_cmpstr (kept, ==, "dark");
  g_assert_cmpint (wg_reviews_look_up (second, &two, &other), ==, WG_VERDICT_ACCEPT);
  g_assert_cmpstr (other, ==, "pale");
}

static void
test_reviews_version_1 (void)
{
  g_autoptr (WgReviews) reviews = open_sample_reviews ("reviews-version-1.json");
  g_autofree char *dark = NULL, *open = NULL;

  g_assert_cmpint (wg_reviews_get (reviews, "0123456789abcdef", "Cellar.Wall.Bricks", &dark), ==,
                   WG_VERDICT_REDO);
  g_assert_cmpstr (dark, ==, "too “dark” at the top");
  g_assert_cmpint (wg_reviews_get (reviews, "fedcba9876543210", "Cellar.Wall.Tiles", NULL), ==,
                   WG_VERDICT_ACCEPT);
  g_assert_cmpint (wg_reviews_get (reviews, "00112233445566ff", "Cellar.Floor.Moss", &open), ==,
                   WG_VERDICT_NONE);
  g_assert_cmpstr (open, ==, "ask again");
}

static void
test_unreadable_reviews (void)
{
  static const char *const contents[] = { "{\"version\": 3, \"reviews\": []}",
                                          "{\"version\": 1, \"reviews\": [1]}", "{\"ver", "[]",
                                          ("{\"version\": 1, \"reviews\": [{\"hash\": \"aa\", "
                                           "\"subject\": \"P.One\", \"verdict\": \"Redo\"}]}") };
  g_autofree char *path = wg_reviews_dup_path (), *folder = g_path_get_dirname (path);

  g_mkdir_with_parents (folder, 0700);
  for (gsize i = 0; i < G_N_ELEMENTS (contents); i++)
    {
      g_autoptr (WgReviews) reviews = wg_reviews_new ();
      g_autoptr (GError) error = NULL;

      g_assert_true (g_file_set_contents (path, contents[i], -1, NULL));
      wg_reviews_set (reviews, "aa", "P.One", WG_VERDICT_REDO, NULL);
      g_assert_false (wg_reviews_save (reviews, &error));
      test_assert_contains (error->message, i == 0 ? "later" : "cannot be read");

      g_autoptr (GBytes) after = test_read (path);
      g_assert_cmpuint (g_bytes_get_size (after), ==, strlen (contents[i]));
    }
}

/* An audit averages a picture this long down, which would hide a faint seam of one texel. */
static void
test_seam_in_a_large_file (void)
{
  for (int rows = FALSE; rows <= TRUE; rows++)
    for (int levels = 0; levels <= 12; levels += 12)
      {
        int side = 2 * WG_MAX_AUDITED_SIDE;
        g_autoptr (WgImage) large = wg_image_new_rgba (rows ? 32 : side, rows ? side : 32);

        for (gsize i = 0; i < wg_image_count_texels (large); i++)
          large->colours[i] = WG_RGB (99, 101, 99);

        g_autoptr (WgImage) small = wg_resample (large, large->width / 8, large->height / 8);
        wg_retouch_add_seam (large, rows, levels);

        g_autoptr (WgTexture) original = open_bytes (wg_png_encode (small)),
                              other = open_bytes (wg_dds_build (large, WG_CODEC_BC1, 1, NULL));
        g_autoptr (WgCompareResult) whole = wg_compare (original, other, 0, NULL),
                                    bounded =
                                        wg_compare (original, other, WG_COMPARE_BOUNDED, NULL);
        const WgFinding *seen = wg_findings_find (whole->findings, WG_FINDING_SEAM),
                        *audited = wg_findings_find (bounded->findings, WG_FINDING_SEAM);

        g_assert_cmpint (seen != NULL, ==, levels > 0);
        g_assert_cmpstr (audited != NULL ? audited->message : NULL, ==,
                         seen != NULL ? seen->message : NULL);
      }
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/findings/tiny-pictures", test_tiny_pictures);
  g_test_add_func ("/findings/seam", test_seam);
  g_test_add_func ("/findings/mask", test_mask);
  g_test_add_func ("/findings/lost-mask-is-marked", test_lost_mask_is_marked);
  g_test_add_func ("/findings/fringe", test_fringe);
  g_test_add_func ("/findings/whole-picture", test_whole_picture);
  g_test_add_func ("/findings/metrics", test_metrics);
  g_test_add_func ("/findings/bounded-load", test_bounded_load);
  g_test_add_func ("/reviews/hash", test_hash_is_stable);
  g_test_add_func ("/reviews/saved", test_reviews);
  g_test_add_func ("/reviews/version-1", test_reviews_version_1);
  g_test_add_func ("/reviews/version-2", test_reviews_version_2);
  g_test_add_func ("/reviews/that-cross", test_reviews_that_cross);
  g_test_add_func ("/reviews/unreadable", test_unreadable_reviews);
  g_test_add_func ("/findings/seam-in-a-large-file", test_seam_in_a_large_file);
  return g_test_run ();
}
