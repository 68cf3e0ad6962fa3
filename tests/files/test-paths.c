/* Opening, listing, finding and watching through folders and archives. */
#include "files/wg-file-watch.h"
#include "files/wg-file.h"
#include "support/test-archives.h"

#include <glib/gstdio.h>

static const char *
join (const char *folder, const char *relative)
{
  char *path = g_strconcat (folder, "/", relative, NULL);

  g_test_queue_free (path);
  return path;
}

static void
assert_content (const char *path, GBytes *expected)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (WgSource) source = wg_file_open (path, &error);

  g_assert_no_error (error);

  WgLocation whole = wg_source_get_whole (source);
  g_autoptr (GBytes) bytes = wg_location_read (&whole, &error);
  g_assert_no_error (error);
  g_assert_true (g_bytes_equal (bytes, expected));
  g_assert_true (wg_entry_verify (source, NULL, NULL));
}

static void
assert_refused (const char *path, const char *words)
{
  g_autoptr (GError) error = NULL;

  g_assert_null (wg_file_open (path, &error));
  test_assert_contains (error->message, words);
}

/* Folders end in a slash. */
static void
assert_listing (const char *folder, const char *expected)
{
  g_autoptr (GPtrArray) entries = wg_file_list (folder, NULL);
  g_autoptr (GString) names = g_string_new (NULL);

  for (guint i = 0; i < entries->len; i++)
    {
      const WgFolderEntry *entry = entries->pdata[i];

      g_string_append_printf (names, "%s%s%s", i > 0 ? " " : "", entry->name,
                              entry->is_folder ? "/" : "");
    }
  g_assert_cmpstr (names->str, ==, expected);
}

static void
assert_found (const char *folder, const char *relative, const char *expected)
{
  g_autofree char *found = wg_file_find (folder, relative);

  g_assert_cmpstr (found, ==, expected);
}

static void
test_every_format (gconstpointer kind)
{
  GBytes *large = test_filler (WG_MIB + 777, 1), *small = test_string ("hi"),
         *none = test_string ("");
  const char *archive = test_write_archive (
      kind, "",
      TEST_FILES ({ "Maps/e10.bsp", large }, { "Maps/e2.bsp", small }, { "empty", none }));
  gboolean is_flat = g_str_has_prefix (kind, "wad");

  assert_listing (archive, is_flat ? "empty Maps%2Fe2.bsp Maps%2Fe10.bsp" : "empty Maps/");
  assert_content (join (archive, "EMPTY"), none);
  assert_content (join (archive, is_flat ? "maps%2fe10.bsp" : "maps/E10.BSP"), large);
  assert_refused (join (archive, "nothing"), "There is no “nothing” in");
  g_assert_true (wg_file_is_container (archive));
  g_assert_cmpint (wg_file_query (archive), ==, WG_FILE_REGULAR);
  if (is_flat)
    return;
  assert_listing (join (archive, "mAPS"), "e2.bsp e10.bsp");
  assert_content (join (archive, "maps\\e2.bsp"), small);
  g_assert_cmpint (wg_file_query (join (archive, "maps/")), ==, WG_FILE_FOLDER);
  g_assert_cmpint (wg_file_query (join (archive, "map")), ==, WG_FILE_MISSING);
  g_assert_cmpint (wg_file_query (join (archive, "maps/e2")), ==, WG_FILE_MISSING);
}

static void
test_nesting (void)
{
  GBytes *data = test_filler (5000, 1), *volume;
  GBytes *vpk = test_keep (wg_vpk_build (2, TEST_FILES ({ "x/Deep.bin", data, 100 }), &volume));
  GBytes *pak = test_keep (
      wg_pak_build (TEST_FILES ({ "Set_dir.vpk", vpk }, { "SET_000.VPK", test_keep (volume) })));
  const char *zip = test_write_archive ("deflate", "Game", TEST_FILES ({ "id1/Pak0.pak", pak }));
  const char *deep = join (zip, "id1/Pak0.pak/Set_dir.vpk/x/Deep.bin");
  const char *typed = test_path ("GAME/A.ZIP/ID1/pak0.PAK/set_dir.vpk/X/deep.bin");
  g_autofree char *resolved = wg_file_resolve (typed), *disk = wg_file_dup_disk_path (deep);
  g_autoptr (WgSource) source = wg_file_open (typed, NULL);

  assert_content (deep, data);
  g_assert_cmpstr (resolved, ==, deep);
  g_assert_cmpstr (wg_source_get_path (source), ==, deep);
  g_assert_cmpstr (disk, ==, zip);
  g_assert_cmpuint (wg_entry_get_origin (source)->depth, ==, 3);
  assert_found (test_path ("Game"), "a.zip\\id1/PAK0.pak/set_dir.vpk/x/deep.bin", deep);
  assert_found (join (zip, "id1"), "../../A.zip", NULL);
  assert_found (join (zip, "id1"), "../../a.zip", zip);
  assert_found (join (zip, "id1"), "../ID1/pak0.pak", join (zip, "id1/Pak0.pak"));
  assert_refused (join (deep, "more"), "Deep.bin is neither a folder nor an archive");
}

static void
test_case_on_disk (void)
{
  test_write_text ("Folder/File.txt", "");

  g_autofree char *resolved = wg_file_resolve (test_path ("folder/file.txt"));
  g_assert_cmpstr (resolved, ==, test_path ("folder/file.txt"));
  assert_refused (resolved, "There is no such file");
  assert_found (test_path (""), "folder\\FILE.txt", test_path ("Folder/File.txt"));
}

static void
test_odd_names (void)
{
  GBytes *one = test_string ("1"), *two = test_string ("2"), *three = test_string ("3");
  const char *zip = test_write_archive (
      "zip", "",
      TEST_FILES ({ "../up", one }, { "/root\\/./file", one }, { "", two },
                  { "folder/", test_string ("") }, { "Same.txt", one }, { "same.txt", two },
                  { "Same.txt", three }, { "same%~2.txt", three }, { "both", one },
                  { "both/inner", two }, { "b/a", one }, { "B/x", two }, { "b/x", three },
                  { "caf\xE9", one }));

  assert_listing (zip, "%2E%2E/ %00 b/ both/ both%~2 caf\xE9 root/ same%25~2.txt same%~2.txt "
                       "Same%~3.txt Same.txt");
  assert_content (join (zip, "%2E%2E/up"), one);
  assert_content (join (zip, "root/file"), one);
  assert_content (join (zip, "SAME.TXT"), one);
  assert_content (join (zip, "Same.txt"), one);
  assert_content (join (zip, "same.txt"), two);
  assert_content (join (zip, "same%~3.txt"), three);
  assert_content (join (zip, "both/inner"), two);
  assert_content (join (zip, "both%~2"), one);
  assert_listing (join (zip, "B"), "a x x%~2");
  assert_content (join (zip, "B/x"), two);
  assert_content (join (zip, "b/x"), three);
}

static void
test_stored_in_place (void)
{
  const char *wad = test_write_archive ("wad3", "", TEST_FILES ({ "sky", test_string ("blue") }));
  g_autoptr (WgSource) source = wg_file_open (join (wad, "sky"), NULL);
  const WgEntryOrigin *origin = wg_entry_get_origin (source);
  const WgChunk *chunk = &g_array_index (origin->chunks, WgChunk, 0);

  g_assert_cmpstr (origin->format, ==, "wad3");
  g_assert_cmpuint (origin->type, ==, 0x01);
  g_assert_null (chunk->codec);
  g_assert_cmpstr (wg_source_get_path (chunk->packed.source), ==, wad);
  g_assert_cmpuint (chunk->packed.offset, ==, 12);
  g_assert_cmpuint (origin->row.offset, ==, 16);
  g_assert_cmpuint (origin->row.size, ==, 32);
}

static void
test_change (void)
{
  GBytes *inner = test_keep (wg_pak_build (TEST_FILES ({ "a", test_string ("old") })));
  const char *path =
      join (test_write_archive ("deflate", "", TEST_FILES ({ "b.pak", inner })), "b.pak");
  g_autoptr (WgArchive) first = wg_file_open_archive (path, NULL),
                        second = wg_file_open_archive (path, NULL);
  g_autoptr (WgSource) source = wg_file_open (join (path, "a"), NULL);
  g_autoptr (GError) error = NULL;

  g_assert_true (first == second);
  g_assert_true (wg_source_check (source, NULL));
  inner = test_keep (wg_pak_build (TEST_FILES ({ "a", test_string ("newer") })));
  test_write_archive ("deflate", "", TEST_FILES ({ "b.pak", inner }));
  g_assert_false (wg_source_check (source, &error));
  test_assert_contains (error->message, "has changed");
  assert_content (join (path, "a"), test_string ("newer"));
}

static void
test_missing_volume (void)
{
  const char *vpk = test_write_archive (
      "vpk2", "",
      TEST_FILES ({ "a.vmt", test_string ("abc") }, { "b.vtf", test_string ("abcdef") }));

  g_assert_no_errno (g_rename (test_path ("a_000.vpk"), test_path ("away")));
  assert_content (join (vpk, "a.vmt"), test_string ("abc"));
  assert_refused (join (vpk, "b.vtf"),
                  "a_000.vpk, which is missing. Put that file beside a_dir.vpk");
  test_write_text ("a_000.vpk", "d");
  assert_refused (join (vpk, "b.vtf"), "of a_000.vpk, which ends before that");
  g_assert_no_errno (g_rename (test_path ("away"), test_path ("a_000.vpk")));
  assert_content (join (vpk, "b.vtf"), test_string ("abcdef"));
}

static void
test_cancelled (void)
{
  const char *pak = test_write_archive ("pak", "", TEST_FILES ({ "a", test_string ("1") }));
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (GError) error = NULL;

  g_cancellable_cancel (cancellable);
  g_cancellable_push_current (cancellable);
  g_assert_null (wg_file_list (pak, &error));
  g_cancellable_pop_current (cancellable);
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
  assert_listing (pak, "a");
}

static void
count_change (gpointer count)
{
  ++*(int *) count;
}

static void
test_watch (void)
{
  const char *pak = test_write_archive ("pak", "", TEST_FILES ({ "a", test_string ("1") }));
  int count = 0;
  WgFileWatch watch = { count_change, &count, WG_FILE_WATCH_REST };

  wg_file_watch_set (&watch, join (pak, "a"));
  test_write_archive ("pak", "", TEST_FILES ({ "a", test_string ("22") }));
  test_wait_for (count > 0);
  wg_file_watch_set (&watch, NULL);
  g_assert_cmpint (count, ==, 1);
}

static gboolean
is_text (gpointer count, const char *name)
{
  return g_str_has_suffix (name, ".txt");
}

static void
test_watch_without_rest (void)
{
  int count = 0;
  WgFileWatch watch = { count_change, &count, 200, 400, is_text };
  g_autofree char *folder = g_path_get_dirname (test_write_text ("folder/a.txt", ""));

  wg_file_watch_set (&watch, folder);
  test_wait_for (test_write_text ("folder/a.txt", "again") != NULL && count > 0);
  wg_file_watch_set (&watch, NULL);
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  for (const char *const *kind = test_archive_kinds; *kind != NULL; kind++)
    {
      g_autofree char *name = g_strconcat ("/paths/format/", *kind, NULL);
      g_test_add_data_func (name, *kind, test_every_format);
    }
  g_test_add_func ("/paths/nesting", test_nesting);
  g_test_add_func ("/paths/case-on-disk", test_case_on_disk);
  g_test_add_func ("/paths/odd-names", test_odd_names);
  g_test_add_func ("/paths/stored-in-place", test_stored_in_place);
  g_test_add_func ("/paths/change", test_change);
  g_test_add_func ("/paths/missing-volume", test_missing_volume);
  g_test_add_func ("/paths/cancelled", test_cancelled);
  g_test_add_func ("/paths/watch", test_watch);
  g_test_add_func ("/paths/watch-without-rest", test_watch_without_rest);
  return g_test_run ();
}
