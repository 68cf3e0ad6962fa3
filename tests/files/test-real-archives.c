/* The archives of the corpus, against what other implementations make of them. */
#include "files/wg-file.h"
#include "support/test-support.h"

#include <inttypes.h>

static WgArchive *
open_archive (GPtrArray *table, guint row)
{
  g_autofree char *relative = g_build_filename ("corpus", test_cell (table, row, "file"), NULL);
  WgArchive *archive = wg_file_open_archive (test_shared (relative), NULL);

  g_assert_nonnull (archive);
  g_assert_no_error (archive->error);
  return archive;
}

/* The entry is opened by the name that it was stored under. */
static void
assert_content (WgArchive *archive, const char *name, GPtrArray *table, guint row)
{
  g_autofree char *path = g_build_filename (wg_source_get_path (archive->source), name, NULL);
  g_autoptr (WgProblems) warnings = wg_problems_new ();
  g_autoptr (GError) error = NULL;
  g_autoptr (WgSource) source = wg_file_open (path, &error);

  g_assert_no_error (error);

  WgLocation whole = wg_source_get_whole (source);
  g_autoptr (GBytes) bytes = wg_location_read (&whole, &error);
  g_assert_no_error (error);

  g_autofree char *hash = g_compute_checksum_for_bytes (G_CHECKSUM_SHA256, bytes);
  g_assert_cmpint (whole.size, ==, test_cell_int (table, row, "size"));
  g_assert_cmpstr (hash, ==, test_cell (table, row, "sha256"));
  g_assert_true (wg_entry_verify (source, warnings, NULL));
  g_assert_cmpuint (wg_problems_count (warnings, WG_SEVERITY_WARNING), ==, 0);
}

static void
test_directories (void)
{
  GPtrArray *table = test_shared_table ("expected/worlds/archives.tsv");

  for (guint row = 0; table != NULL && row < table->len; row++)
    {
      g_autoptr (WgArchive) archive = open_archive (table, row);
      g_autoptr (GString) listing = g_string_new (NULL);
      gint64 total = 0, n_readable = 0;

      for (guint i = 0; i < archive->entries->len; i++)
        {
          const WgArchiveEntry *entry = wg_archive_get_entry (archive, i);
          g_autoptr (WgSource) source = wg_archive_open_entry (archive, i, NULL);

          g_string_append_printf (listing, "%s\t%" PRIu64 "\n", entry->name, entry->size);
          total += entry->size;
          n_readable += source != NULL;
        }

      g_autofree char *hash = test_hash (listing->str, listing->len);
      g_assert_cmpstr (archive->format->id, ==, test_cell (table, row, "kind"));
      g_assert_cmpint (archive->entries->len, ==, test_cell_int (table, row, "entries"));
      g_assert_cmpint (total, ==, test_cell_int (table, row, "total_size"));
      g_assert_cmpint (n_readable, ==, test_cell_int (table, row, "readable"));
      g_assert_cmpstr (hash, ==, test_cell (table, row, "listing_sha256"));
    }
}

static void
test_entries (void)
{
  GPtrArray *table = test_shared_table ("expected/worlds/archive-entries.tsv");

  for (guint row = 0; table != NULL && row < table->len; row++)
    {
      g_autoptr (WgArchive) archive = open_archive (table, row);
      const char *name = test_cell (table, row, "entry");
      WgArchiveItem item;

      assert_content (archive, name, table, row);
      g_assert_true (wg_archive_index_find (wg_archive_get_index (archive), name, &item));

      g_autofree char *crc =
          g_strdup_printf ("%08x", wg_archive_get_entry (archive, item.entry)->crc);
      g_assert_cmpstr (archive->format->crc_kind != WG_CRC_NONE ? crc : "-", ==,
                       test_cell (table, row, "crc32"));
    }
}

static void
test_uz (void)
{
  GPtrArray *table = test_shared_table ("expected/ue1-objects/uz.tsv");

  for (guint row = 0; table != NULL && row < table->len; row++)
    {
      g_autoptr (WgArchive) archive = open_archive (table, row);
      const WgArchiveEntry *entry = wg_archive_get_entry (archive, 0);

      g_assert_cmpstr (entry->name, ==, test_cell (table, row, "name"));
      g_assert_cmpint (entry->method, ==, test_cell_int (table, row, "signature"));
      assert_content (archive, entry->name, table, row);
    }
}

static void
test_umod (void)
{
  GPtrArray *table = test_shared_table ("expected/ue1-objects/umod.tsv");

  for (guint row = 0; table != NULL && row < table->len; row++)
    {
      g_autoptr (WgArchive) archive = open_archive (table, row);
      const WgArchiveEntry *entry =
          wg_archive_get_entry (archive, test_cell_int (table, row, "index"));
      g_autoptr (WgField) fields = wg_field_new_root ();

      g_assert_cmpstr (entry->name, ==, test_cell (table, row, "name"));
      g_assert_cmpint (entry->offset, ==, test_cell_int (table, row, "offset"));
      assert_content (archive, entry->name, table, row);
      g_assert_true (archive->format->verify (archive, NULL));
      wg_archive_describe (archive, fields);
      g_assert_cmpint (
          wg_field_find_child (
              wg_field_find_at (fields, archive->source, entry->row_offset)->parent, "Flags")
              ->value.natural,
          ==, test_cell_int (table, row, "flags"));
    }
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/real-archives/directories", test_directories);
  g_test_add_func ("/real-archives/entries", test_entries);
  g_test_add_func ("/real-archives/uz", test_uz);
  g_test_add_func ("/real-archives/umod", test_umod);
  return g_test_run ();
}
