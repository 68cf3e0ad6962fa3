/* The store of verdicts. */
#include "base/output/wg-output.h"
#include "base/wg-content-hash.h"
#include "packs/wg-reviews.h"
#include "support/test-support.h"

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

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/reviews/hash", test_hash_is_stable);
  g_test_add_func ("/reviews/saved", test_reviews);
  g_test_add_func ("/reviews/version-1", test_reviews_version_1);
  g_test_add_func ("/reviews/version-2", test_reviews_version_2);
  g_test_add_func ("/reviews/that-cross", test_reviews_that_cross);
  g_test_add_func ("/reviews/unreadable", test_unreadable_reviews);
  return g_test_run ();
}
