/* The file is a line with its version, then "CRC-32 SIZE PATH" for each write, with the path
 * escaped as in a URI. A later line for a path overrides an earlier one. */
#include "base/output/wg-output-record.h"

#include "base/output/wg-file-lock.h"
#include "base/output/wg-output.h"
#include "base/wg-limits.h"
#include "base/wg-sandbox.h"
#include "base/wg-source.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zlib.h>

#define HEADING "waterglass-files 1\n"

struct _WgOutputRecord
{
  char *folder;
  char *path;
  GMutex mutex;
  GHashTable *fingerprints; /* by relative path */
  gboolean is_writable;     /* FALSE for a file that is not ours to change */
  int fd;                   /* for appending; -1 until something is added */
};

WgFingerprint
wg_fingerprint_extend (WgFingerprint start, GBytes *more)
{
  g_return_val_if_fail (more != NULL, start);

  gsize size;
  const guint8 *data = g_bytes_get_data (more, &size);

  return size > 0 ? (WgFingerprint){ crc32_z (start.crc, data, size), start.size + size } : start;
}

static char *
dup_fingerprint (WgFingerprint content)
{
  return g_strdup_printf ("%08x %" G_GUINT64_FORMAT, content.crc, content.size);
}

static void
append_line (GString *text, const char *path, const char *fingerprint)
{
  g_string_append_printf (text, "%s ", fingerprint);
  g_string_append_c (g_string_append_uri_escaped (text, path, "/", FALSE), '\n');
}

static void
read_lines (WgOutputRecord *record)
{
  g_autoptr (WgSource) source = wg_source_open (record->path, NULL);
  g_autofree char *text =
      source != NULL ? wg_source_read_text (source, WG_MAX_UNPACKED_BYTES, NULL) : NULL;

  record->is_writable =
      !g_file_test (record->path, G_FILE_TEST_IS_SYMLINK) &&
      (text == NULL ? source == NULL : *text == '\0' || g_str_has_prefix (text, HEADING));
  if (text == NULL || *text == '\0' || !record->is_writable)
    return;
  for (char *line = text + strlen (HEADING), *end; (end = strchr (line, '\n')) != NULL;
       line = end + 1)
    {
      const char *space = memrchr (line, ' ', end - line);
      char *path = space != NULL ? g_uri_unescape_segment (space + 1, end, NULL) : NULL;

      if (path != NULL)
        g_hash_table_insert (record->fingerprints, path, g_strndup (line, space - line));
    }
}

WgOutputRecord *
wg_output_record_load (const char *folder)
{
  g_return_val_if_fail (folder != NULL, NULL);

  WgOutputRecord *record = g_new0 (WgOutputRecord, 1);
  record->folder = wg_sandbox_dup_writable_path (folder);
  record->path = g_build_filename (record->folder, WG_OUTPUT_RECORD_NAME, NULL);
  record->fingerprints = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  record->fd = -1;
  g_mutex_init (&record->mutex);
  read_lines (record);
  return record;
}

void
wg_output_record_free (WgOutputRecord *record)
{
  g_return_if_fail (record != NULL);

  if (record->fd >= 0)
    close (record->fd);
  g_mutex_clear (&record->mutex);
  g_hash_table_unref (record->fingerprints);
  g_free (record->path);
  g_free (record->folder);
  g_free (record);
}

gboolean
wg_output_record_lists (WgOutputRecord *record, const char *path)
{
  g_return_val_if_fail (record != NULL && path != NULL, FALSE);

  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&record->mutex);
  return g_hash_table_contains (record->fingerprints, path);
}

gboolean
wg_output_record_matches (WgOutputRecord *record, const char *path, WgFingerprint content)
{
  g_return_val_if_fail (record != NULL && path != NULL, FALSE);

  g_autofree char *fingerprint = dup_fingerprint (content);
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&record->mutex);
  return g_strcmp0 (g_hash_table_lookup (record->fingerprints, path), fingerprint) == 0;
}

/* A line that cannot be written costs nothing but a question on the next run. */
static void
append_to_file (WgOutputRecord *record, const char *path, const char *fingerprint)
{
  g_autoptr (GString) text = g_string_new (NULL);
  struct stat status;

  if (record->fd < 0)
    {
      record->fd =
          open (record->path, O_WRONLY | O_APPEND | O_CREAT | O_NOFOLLOW | O_CLOEXEC, 0666);
      if (record->fd >= 0 && fstat (record->fd, &status) == 0 && status.st_size == 0)
        g_string_append (text, HEADING);
    }
  append_line (text, path, fingerprint);
  record->is_writable = record->fd >= 0 && write (record->fd, text->str, text->len) > 0;
}

void
wg_output_record_add (WgOutputRecord *record, const char *path, WgFingerprint content)
{
  g_return_if_fail (record != NULL && path != NULL);

  char *fingerprint = dup_fingerprint (content);
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&record->mutex);
  if (record->is_writable &&
      g_strcmp0 (g_hash_table_lookup (record->fingerprints, path), fingerprint) != 0)
    append_to_file (record, path, fingerprint);
  g_hash_table_insert (record->fingerprints, g_strdup (path), fingerprint);
}

void
wg_output_record_compact (WgOutputRecord *record)
{
  g_return_if_fail (record != NULL);

  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&record->mutex);
  if (record->fd < 0)
    return;
  close (g_steal_fd (&record->fd));

  /* Another run may have added lines of its own meanwhile. */
  g_autoptr (WgFileLock) lock = wg_file_lock_acquire (record->path);
  read_lines (record);

  g_autoptr (GString) text = g_string_new (HEADING);
  g_autoptr (GList) paths =
      g_list_sort (g_hash_table_get_keys (record->fingerprints), (GCompareFunc) strcmp);
  for (const GList *item = paths; item != NULL; item = item->next)
    {
      g_autofree char *file = g_build_filename (record->folder, item->data, NULL);

      if (g_file_test (file, G_FILE_TEST_EXISTS))
        append_line (text, item->data, g_hash_table_lookup (record->fingerprints, item->data));
    }
  if (record->is_writable)
    wg_output_save_text (record->path, text, NULL);
}
