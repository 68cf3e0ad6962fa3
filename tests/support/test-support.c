#include "support/test-support.h"

#include "base/output/wg-output.h"
#include "files/wg-file.h"
#include "subjects/wg-subjects.h"

#include <ftw.h>
#include <glib/gstdio.h>
#include <locale.h>
#include <stdio.h>
#include <unistd.h>

/* G_TEST_OPTION_ISOLATE_DIRS would do this, but GLib leaks the paths that it makes. */
static char *home;

static void
remove_home (void)
{
  test_remove_folder (home);
}

void
test_init (int *argc, char ***argv)
{
  static const char *const variables[] = { "XDG_CACHE_HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME",
                                           "XDG_RUNTIME_DIR", "XDG_STATE_HOME" };

  home = g_dir_make_tmp ("waterglass-home-XXXXXX", NULL);
  g_setenv ("HOME", home, TRUE);
  for (gsize i = 0; i < G_N_ELEMENTS (variables); i++)
    g_unsetenv (variables[i]);
  g_assert_no_errno (atexit (remove_home));
  test_init_with_real_folders (argc, argv);
}

void
test_init_with_real_folders (int *argc, char ***argv)
{
  (void) setlocale (LC_ALL, "");
  g_test_init (argc, argv, NULL);
  wg_subjects_register ();
}

static const char *
keep (char *text)
{
  g_test_queue_free (text);
  return text;
}

static char *scratch;

static int
remove_entry (const char *path, const struct stat *status, int kind, struct FTW *walk)
{
  return remove (path);
}

void
test_remove_folder (const char *folder)
{
  g_assert_cmpint (nftw (folder, remove_entry, 16, FTW_DEPTH | FTW_PHYS), ==, 0);
}

static void
remove_scratch (gpointer unused)
{
  test_remove_folder (scratch);
  g_clear_pointer (&scratch, g_free);
  if (home != NULL)
    {
      remove_home ();
      g_assert_no_errno (g_mkdir (home, 0700));
    }
}

const char *
test_path (const char *relative)
{
  if (scratch == NULL)
    {
      scratch = g_dir_make_tmp ("waterglass-test-XXXXXX", NULL);
      g_test_queue_destroy (remove_scratch, NULL);
    }
  return keep (g_build_filename (scratch, relative, NULL));
}

const char *
test_write (const char *relative, GBytes *bytes)
{
  g_autoptr (GError) error = NULL;
  const char *path = test_path (relative);

  wg_output_save (path, bytes, &error);
  g_assert_no_error (error);
  return path;
}

const char *
test_write_text (const char *relative, const char *text)
{
  g_autoptr (GBytes) bytes = g_bytes_new (text, strlen (text));

  return test_write (relative, bytes);
}

const char *
test_write_zeros (const char *relative, guint64 size)
{
  const char *path = test_write_text (relative, "");

  g_assert_no_errno (truncate (path, (off_t) size));
  return path;
}

GBytes *
test_read (const char *path)
{
  g_autoptr (GError) error = NULL;
  char *data = NULL;
  gsize size = 0;

  g_file_get_contents (path, &data, &size, &error);
  g_assert_no_error (error);
  return g_bytes_new_take (data, size);
}

WgSource *
test_source (const void *data, gsize size)
{
  g_autoptr (GBytes) bytes = g_bytes_new (data, size);

  return wg_source_new_for_bytes ("test", bytes, NULL);
}

const char *
test_sample (const char *relative)
{
  return g_test_get_filename (G_TEST_BUILT, "Sample Game", relative, NULL);
}

const char *
test_shared (const char *relative)
{
  const char *shared = g_getenv ("WATERGLASS_SHARED") ?: "../shared";
  g_autofree char *folder = g_canonicalize_filename (shared, g_test_get_dir (G_TEST_DIST));

  if (!g_file_test (folder, G_FILE_TEST_IS_DIR))
    {
      g_test_skip ("The reference corpus is absent; set WATERGLASS_SHARED");
      return NULL;
    }
  return keep (g_build_filename (folder, relative, NULL));
}

GPtrArray *
test_shared_table (const char *relative)
{
  const char *path = test_shared (relative);

  if (path == NULL)
    return NULL;

  g_autoptr (GBytes) bytes = test_read (path);
  g_auto (GStrv) lines = g_strsplit (g_bytes_get_data (bytes, NULL), "\n", -1);
  g_auto (GStrv) columns = g_strsplit (lines[0], "\t", -1);
  GPtrArray *table = g_ptr_array_new_with_free_func ((GDestroyNotify) g_hash_table_unref);
  for (guint i = 1; lines[i] != NULL && *lines[i] != '\0'; i++)
    {
      g_auto (GStrv) cells = g_strsplit (lines[i], "\t", -1);
      GHashTable *row = g_hash_table_new_full (g_str_hash, g_str_equal, NULL, g_free);

      for (guint j = 0; columns[j] != NULL && cells[j] != NULL; j++)
        g_hash_table_insert (row, (gpointer) g_intern_string (columns[j]), g_strdup (cells[j]));
      g_ptr_array_add (table, row);
    }
  g_assert_cmpuint (table->len, >, 0);
  g_test_queue_destroy ((GDestroyNotify) g_ptr_array_unref, table);
  return table;
}

const char *
test_cell (GPtrArray *table, guint row, const char *column)
{
  const char *cell = g_hash_table_lookup (table->pdata[row], column);

  g_assert_nonnull (cell);
  return cell;
}

gint64
test_cell_int (GPtrArray *table, guint row, const char *column)
{
  return g_ascii_strtoll (test_cell (table, row, column), NULL, 10);
}

char *
test_hash (const void *data, gsize size)
{
  return g_compute_checksum_for_data (G_CHECKSUM_SHA256, data, size);
}

char *
test_hash_image (WgImage *image)
{
  g_autoptr (WgImage) rgba = wg_image_to_rgba (image);

  return test_hash (rgba->colours, wg_image_count_bytes (rgba));
}

void
test_turn (void)
{
  if (!g_main_context_iteration (NULL, FALSE))
    g_usleep (1000);
}

guint64
test_measure_folder (const char *folder)
{
  g_autoptr (GPtrArray) entries = wg_file_list (folder, NULL);
  guint64 bytes = 0;

  for (guint i = 0; i < entries->len; i++)
    {
      const WgFolderEntry *entry = entries->pdata[i];
      g_autofree char *path = g_build_filename (folder, entry->name, NULL);

      bytes += entry->is_folder ? test_measure_folder (path) : entry->size;
    }
  return bytes;
}
