/* Damaged archives fail only where they are damaged, and those past a limit are refused by its
 * figure, in a few seconds of processor time and 1 GiB of memory. */
#include "base/wg-limits.h"
#include "sample/wg-bytes.h"
#include "sample/wg-uz-builder.h"
#include "support/test-archives.h"
#include "support/test-cli.h"
#include "support/test-files.h"

#include <glib/gstdio.h>

/* Runs `line`, which must end with `status` and say `words`. */
static const TestRun *
expect (int status, const char *line, const char *words)
{
  g_test_message ("%s", line);

  const TestRun *run = test_expect (
      status, test_run_line (&(TestConfines){ .memory = 1024 * WG_MIB, .cpu_seconds = 10 }, line));
  g_autofree char *text = g_strconcat (run->err, run->text, NULL);
  test_assert_contains (text, words);
  return run;
}

static GByteArray *
edit (GBytes *bytes)
{
  return g_bytes_unref_to_array (bytes);
}

static void
save (const char *name, GByteArray *bytes)
{
  test_take (name, g_byte_array_free_to_bytes (bytes));
}

static guint
find (const GByteArray *bytes, const char *text)
{
  return (guint8 *) memmem (bytes->data, bytes->len, text, strlen (text)) - bytes->data;
}

static void
assert_only_bad_fails (const char *archive, const char *words)
{
  g_autofree char *check = g_strdup_printf ("check @%s --json", archive),
                  *all = g_strdup_printf ("export @%s --as raw -o @out --json", archive),
                  *one = g_strdup_printf ("export @%s/bad --as raw -o @one", archive);

  g_assert_cmpuint (test_json_count (expect (1, check, words)->json, "problems"), ==, 1);
  g_assert_cmpint (json_object_get_int_member (expect (1, all, "/bad: ")->json, "written"), ==, 1);
  expect (2, one, words);
  g_assert_no_errno (g_remove (test_path ("out/good")));
  g_assert_false (g_file_test (test_path ("out/bad"), G_FILE_TEST_EXISTS) ||
                  g_file_test (test_path ("one"), G_FILE_TEST_EXISTS));
}

static GByteArray *
make_zip (guint method)
{
  return edit (wg_zip_build (
      TEST_FILES ({ "bad", test_filler (2000, 1), method }, { "good", test_string ("fine") }),
      FALSE));
}

static void
test_damaged_zip_entries (void)
{
  static const struct
  {
    guint method;
    guint offset;
    guint8 value;
    const char *words;
  } cases[] = {
    { 0, 100, 0xEE, "its CRC is" },
    { 8, 33, 0xFF, "The deflate data is damaged" },
    { 14, 37, 0xFF, "The LZMA data is damaged" },
    { 8, 2, 0, "points to no file" },
    { 8, 6, 1, "locked with a password" },
    { 12, 0, 'P', "zip method 12" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      GByteArray *zip = make_zip (cases[i].method);

      zip->data[cases[i].offset] = cases[i].value;
      save ("a.zip", zip);
      assert_only_bad_fails ("a.zip", cases[i].words);
    }
}

static void
test_damaged_entries (void)
{
  GBytes *data = test_filler (2000, 1), *volume;
  GByteArray *pak = edit (wg_pak_build (TEST_FILES ({ "good", data }, { "bad", data })));

  wg_bytes_patch_u32 (pak, pak->len - 4, G_MAXUINT32);
  save ("a.pak", pak);
  assert_only_bad_fails ("a.pak", "of a.pak, which ends before that");

  test_take ("a_dir.vpk",
             wg_vpk_build (1, TEST_FILES ({ "good", data, 2000 }, { "bad", data }), &volume));
  assert_only_bad_fails ("a_dir.vpk", "a_000.vpk, which is missing");
  expect (0, "show @a_dir.vpk", "cannot be read: 1 of 2");
  test_take ("a_000.vpk", test_patch (test_keep (volume), 5, 0xEE));
  expect (0, "check @a_dir.vpk", "Unless a mod has edited it");

  test_take (
      "a_dir.vpk",
      wg_vpk_build (WG_VPK_RESPAWN, TEST_FILES ({ "bad", data, TRUE }, { "good", data }), &volume));
  test_take ("a_000.vpk", test_patch (test_keep (volume), 500, 0xEE));
  assert_only_bad_fails ("a_dir.vpk", "of a_000.vpk");

  GByteArray *umod = edit (wg_umod_build (TEST_FILES ({ "a", data })));
  umod->data[5] ^= 1;
  save ("a.umod", umod);
  expect (1, "check @a.umod", "The installer’s checksum is");
}

static void
test_cut_short (void)
{
  GByteArray *zip = make_zip (8);
  GBytes *data = test_filler (2000, 1);
  GByteArray *pak = edit (wg_pak_build (TEST_FILES ({ "a", data }, { "b", data })));
  GByteArray *umod = edit (wg_umod_build (TEST_FILES ({ "a", data })));
  GByteArray *uz = edit (wg_uz_build (1234, "a", data));

  save ("a.zip", g_byte_array_set_size (zip, find (zip, "PK\1\2") + 5));
  g_assert_cmpuint (
      test_json_count (expect (1, "list @a.zip --json", "cut short")->json, "entries"), ==, 2);
  expect (0, "export @a.zip/good --as raw -o -", "fine");

  save ("a.pak", g_byte_array_set_size (pak, pak->len - 1));
  g_assert_cmpuint (
      test_json_count (expect (1, "list @a.pak --json", "cut short")->json, "entries"), ==, 1);
  expect (2, "list @a.pak/b", "not in the part of a.pak that can be read");
  expect (1, "export @a.pak --as raw -o @out", "written: 1");

  save ("a.umod", g_byte_array_set_size (umod, 100));
  expect (2, "list @a.umod", "cut short");
  save ("a.uz", g_byte_array_set_size (uz, 300));
  expect (2, "export @a.uz --as raw -o @file", "cut short");
  expect (1, "check @", "Problems: 4.");
}

static void
test_zip_forms (void)
{
  g_autoptr (GByteArray) zip = make_zip (8);
  GByteArray *program = edit (g_bytes_ref (test_filler (500, 2))), *commented = make_zip (8);
  GByteArray *outer = edit (wg_zip_build (
      TEST_FILES ({ "inner.zip", test_keep (g_bytes_new (zip->data, zip->len)) }), FALSE));

  save ("program.zip", g_byte_array_append (program, zip->data, zip->len));
  expect (0, "export @program.zip/good --as raw -o -", "fine");

  commented->data[commented->len - 2] = 30;
  save (
      "commented.zip",
      g_byte_array_append (commented, (const guint8 *) "PK\5\6 is what ends a zip, and more", 30));
  expect (0, "export @commented.zip/good --as raw -o -", "fine");

  /* Without its own directory, the last end record in it is that of the zip inside. */
  save ("outer.zip", g_byte_array_set_size (outer, 39 + zip->len));
  expect (1, "list @outer.zip", "inner.zip");
}

static void
test_entry_limit (void)
{
  GByteArray *zip = make_zip (8);

  wg_bytes_patch_u32 (zip, find (zip, "PK\1\2") + 24, WG_MAX_UNPACKED_BYTES + 1);
  save ("a.zip", zip);
  assert_only_bad_fails ("a.zip", "limit of 512 MiB");
}

static void
test_depth_limit (void)
{
  GBytes *bytes = test_string ("core");

  for (int depth = 1; depth <= WG_MAX_ARCHIVE_DEPTH + 1; depth++)
    {
      bytes =
          test_keep (wg_zip_build (TEST_FILES ({ depth == 1 ? "a" : "a.zip", bytes, 8 }), FALSE));
      test_write ("a.zip", bytes);
      if (depth == WG_MAX_ARCHIVE_DEPTH)
        expect (0, "check @a.zip", "Files: 1.");
    }
  expect (1, "check @a.zip", "deeper than the limit of 8");
}

/* Every row of this PAK points at the same bytes. */
static GBytes *
repeat_in_pak (GBytes *data, guint count)
{
  GByteArray *pak = edit (wg_pak_build (TEST_FILES ({ "a.pak", data })));
  g_autofree guint8 *row = g_memdup2 (pak->data + pak->len - 64, 64);

  for (guint i = 1; i < count; i++)
    g_byte_array_append (pak, row, 64);
  wg_bytes_patch_u32 (pak, 8, 64 * count);
  return test_keep (g_byte_array_free_to_bytes (pak));
}

static void
test_expansion_limit (void)
{
  GBytes *bytes = test_string ("x");

  test_write ("wide.pak", repeat_in_pak (test_filler (WG_MIB, 1), 10000));
  expect (0, "list @wide.pak", "a.pak");
  expect (2, "export @wide.pak --as raw -o @out", "1024 MiB plus 2048 times");

  for (int depth = 0; depth < 6; depth++)
    bytes = repeat_in_pak (bytes, 500);
  test_write ("deep.pak", bytes);
  expect (1, "check @deep.pak", "1024 MiB plus 2048 times");
}

static void
test_download_limit (void)
{
  gsize size = WG_MAX_UZ_BYTES + 1;

  test_take ("a.uz",
             wg_uz_build (5678, "a", test_keep (g_bytes_new_take (g_malloc0 (size), size))));
  expect (2, "export @a.uz --as raw -o @a", "limit of 256 MiB");
}

/* Its Huffman tree is the one leaf 1, and it claims 4 billion symbols. */
static void
test_download_without_bits (void)
{
  static const char file[] = "\xD2\4\0\0\2a\0\xFF\xFF\xFF\xFF\2\0";

  test_take ("a.uz", g_bytes_new_static (file, sizeof file - 1));
  expect (2, "export @a.uz --as raw -o @a", "damaged");
}

static void
test_directory_limits (void)
{
  g_autofree char *name = g_strnfill (WG_MAX_ENTRY_NAME_BYTES + 1, 'n');
  GByteArray *header = edit (wg_pak_build (&(WgPackedFile){ NULL }));
  guint32 size = 64 * (WG_MAX_ARCHIVE_ENTRIES + 1);

  wg_bytes_patch_u32 (header, 8, size);
  save ("a.pak", header);
  g_assert_no_errno (truncate (test_path ("a.pak"), 12 + size));
  expect (0, "show @a.pak", "limit of 2000000 entries");

  test_write_archive ("zip", "", TEST_FILES ({ name, test_string ("") }));
  expect (2, "list @a.zip", "limit of 4096 bytes");
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/bad-archives/damaged-zip-entries", test_damaged_zip_entries);
  g_test_add_func ("/bad-archives/damaged-entries", test_damaged_entries);
  g_test_add_func ("/bad-archives/cut-short", test_cut_short);
  g_test_add_func ("/bad-archives/zip-forms", test_zip_forms);
  g_test_add_func ("/bad-archives/entry-limit", test_entry_limit);
  g_test_add_func ("/bad-archives/depth-limit", test_depth_limit);
  g_test_add_func ("/bad-archives/expansion-limit", test_expansion_limit);
  g_test_add_func ("/bad-archives/download-limit", test_download_limit);
  g_test_add_func ("/bad-archives/download-without-bits", test_download_without_bits);
  g_test_add_func ("/bad-archives/directory-limits", test_directory_limits);
  return g_test_run ();
}
