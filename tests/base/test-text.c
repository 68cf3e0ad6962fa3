#include "base/output/wg-output.h"
#include "base/wg-path.h"
#include "base/wg-text.h"
#include "files/wg-file.h"
#include "support/test-support.h"

static void
assert_taken (char *actual, const char *expected)
{
  g_assert_cmpstr (actual, ==, expected);
  g_free (actual);
}

static void
test_text_is_safe_to_show (void)
{
  assert_taken (wg_text_from_code_page ((const guint8 *) "a\x80\xE9\0b", 5), "a€é␀b");
  assert_taken (wg_text_from_utf16 ((const guint8 *) "\x3D\xD8\x00\xDE\x00\xD8", 6, FALSE),
                "😀\uFFFD");
  assert_taken (wg_text_make_visible ("\033[2J\x7F\xC2\x9B\xFF"), "␛[2J␡‹9B›\uFFFD");
  assert_taken (wg_text_from_float (0.1F), "0.1");
  assert_taken (wg_text_from_float (16777216), "16777216");
  g_assert_cmpint (wg_text_compare_naturally ("Light9", "light10"), <, 0);
}

static void
test_names_cannot_climb (void)
{
  g_autofree char *long_name = g_strnfill (300, 'a'), *shortened = wg_path_escape_name (long_name);

  assert_taken (wg_path_escape_name (".."), "%2E.");
  assert_taken (wg_path_escape_name ("a/b\\c%"), "a%2Fb%5Cc%25");
  assert_taken (wg_path_escape_name ("DM-Deck16]["), "DM-Deck16][");
  g_assert_cmpuint (strlen (shortened), <, 240);
}

static void
test_output_is_whole_or_absent (void)
{
  const char *path = test_write_text ("folder/file", "old");
  WgOutput *output = wg_output_open (path, NULL);

  g_assert_true (wg_output_write (output, "new", 3, NULL));
  wg_output_free (output);

  g_autoptr (GBytes) kept = test_read (path);
  g_autoptr (GPtrArray) entries = wg_file_list (test_path ("folder"), NULL);
  g_assert_cmpstr (g_bytes_get_data (kept, NULL), ==, "old");
  g_assert_cmpuint (entries->len, ==, 1);
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/text/is-safe-to-show", test_text_is_safe_to_show);
  g_test_add_func ("/text/names-cannot-climb", test_names_cannot_climb);
  g_test_add_func ("/text/output-is-whole-or-absent", test_output_is_whole_or_absent);
  return g_test_run ();
}
