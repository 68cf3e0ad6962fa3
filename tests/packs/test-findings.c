/* Each kind of finding and the figures, on pictures of our own. */
#include "image/dds/wg-direct-texture.h"
#include "image/png/wg-png-texture.h"
#include "image/png/wg-png.h"
#include "image/wg-resample.h"
#include "packs/findings/wg-comparison.h"
#include "packs/findings/wg-pairing.h"
#include "sample/wg-retouch.h"
#include "support/test-packs.h"
#include "unreal/textures/wg-unreal-texture.h"

#include <math.h>

/* Takes ownership of `bytes`, a PNG or a DDS. */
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

/* Upscalers that pad the picture leave such a line. */
static void
test_bright_seam_on_a_dark_texture (void)
{
  g_autoptr (WgImage) wall = test_blobs (64, 64, 1, FALSE);

  for (int i = 0; i < 64 * 64; i++)
    wall->colours[i] = (wall->colours[i] >> 4 & 0x0F0F0F) + WG_RGB (30, 30, 30);

  g_autoptr (WgImage) large = enlarge (wall);
  wg_retouch_add_seam (large, FALSE, 200);

  g_autoptr (WgCompareResult) result = compare (wall, wg_png_encode (large));
  g_assert_nonnull (wg_findings_find (result->findings, WG_FINDING_SEAM));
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
test_rims (void)
{
  const WgColour colours[] = { WG_RGB (255, 255, 255), WG_RGB (255, 0, 255) };
  g_autoptr (WgImage) original = test_blobs (32, 32, 1, TRUE);

  for (gsize i = 0; i < G_N_ELEMENTS (colours); i++)
    {
      g_autoptr (WgImage) large = enlarge (original);

      wg_retouch_add_rim (large, large->width / original->width, colours[i]);
      expect (original, large, "fringe");
    }
}

/* An audit reads such a file at a smaller size, where the rim would be averaged away. */
static void
test_fringe_in_a_large_file (void)
{
  g_autoptr (WgImage) small = test_blobs (WG_MAX_AUDITED_SIDE / 4, 16, 1, TRUE);
  g_autoptr (WgTexture) original = open_bytes (wg_png_encode (small));

  for (int is_faulty = FALSE; is_faulty <= TRUE; is_faulty++)
    {
      g_autoptr (WgImage) large = wg_retouch_enlarge (small, 8, WG_ENLARGE_BILINEAR, TRUE);

      if (is_faulty)
        wg_retouch_fill_under_mask (large, WG_RGB (255, 0, 255));

      g_autoptr (WgTexture) other = open_bytes (wg_dds_build (large, WG_CODEC_BC3, 1, NULL));
      g_autoptr (WgCompareResult) result = wg_compare (original, other, WG_COMPARE_BOUNDED, NULL);
      g_assert_cmpint (wg_findings_find (result->findings, WG_FINDING_FRINGE) != NULL, ==,
                       is_faulty);
    }
}

static void
test_drift_on_a_dark_texture (void)
{
  g_autoptr (WgImage) dark = test_blobs (64, 64, 1, FALSE);

  /* Its mean becomes about 43, 29, 18. */
  wg_retouch_tint (dark, (int[]){ 29, 23, 18 }, (int[3]){ 0 });

  g_autoptr (WgImage) unseen = enlarge (dark), seen = enlarge (dark);
  wg_retouch_tint (unseen, (int[]){ 100, 100, 100 }, (int[]){ -3, -2, 0 });
  wg_retouch_tint (seen, (int[]){ 100, 100, 100 }, (int[]){ -20, 0, 0 });
  expect (dark, unseen, "");
  expect_in_file (dark, wg_png_encode (unseen), "");
  expect (dark, seen, "colour");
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
  g_test_add_func ("/findings/bright-seam-on-a-dark-texture", test_bright_seam_on_a_dark_texture);
  g_test_add_func ("/findings/mask", test_mask);
  g_test_add_func ("/findings/lost-mask-is-marked", test_lost_mask_is_marked);
  g_test_add_func ("/findings/fringe", test_fringe);
  g_test_add_func ("/findings/rims", test_rims);
  g_test_add_func ("/findings/fringe-in-a-large-file", test_fringe_in_a_large_file);
  g_test_add_func ("/findings/drift-on-a-dark-texture", test_drift_on_a_dark_texture);
  g_test_add_func ("/findings/whole-picture", test_whole_picture);
  g_test_add_func ("/findings/metrics", test_metrics);
  g_test_add_func ("/findings/bounded-load", test_bounded_load);
  g_test_add_func ("/findings/seam-in-a-large-file", test_seam_in_a_large_file);
  return g_test_run ();
}
