#include "base/output/wg-output-folder.h"

#include "base/output/wg-output-record.h"
#include "base/output/wg-output.h"
#include "base/wg-limits.h"

#define BLOCK_BYTES (4 * WG_MIB)

struct _WgOutputFolder
{
  char *path;
  WgOutputPolicy policy;
  WgOutputRecord *record;
  int n_written;
  GMutex mutex;
  GArray *kept;
};

static void
kept_file_clear (gpointer data)
{
  WgKeptFile *file = data;

  g_free (file->path);
  g_free (file->refusal);
}

WgOutputFolder *
wg_output_folder_new (const char *path, const WgOutputPolicy *policy)
{
  g_return_val_if_fail (path != NULL && policy != NULL, NULL);

  WgOutputFolder *folder = g_new0 (WgOutputFolder, 1);
  folder->path = g_strdup (path);
  folder->policy = *policy;
  folder->policy.confirmed =
      policy->confirmed != NULL ? g_canonicalize_filename (policy->confirmed, NULL) : NULL;
  folder->record = wg_output_record_load (path);
  folder->kept = g_array_new (FALSE, FALSE, sizeof (WgKeptFile));
  g_array_set_clear_func (folder->kept, kept_file_clear);
  g_mutex_init (&folder->mutex);
  return folder;
}

void
wg_output_folder_free (WgOutputFolder *folder)
{
  g_return_if_fail (folder != NULL);

  wg_output_record_compact (folder->record);
  wg_output_record_free (folder->record);
  g_mutex_clear (&folder->mutex);
  g_array_unref (folder->kept);
  g_free ((char *) folder->policy.confirmed);
  g_free (folder->path);
  g_free (folder);
}

const char *
wg_output_folder_get_path (const WgOutputFolder *folder)
{
  g_return_val_if_fail (folder != NULL, NULL);

  return folder->path;
}

static GBytes *
read_block (WgSource *source, guint64 offset, GError **error)
{
  return wg_location_read (
      &(WgLocation){ source, offset, MIN (BLOCK_BYTES, wg_source_get_size (source) - offset) },
      error);
}

/* Takes the fingerprint of the file at `path` and holds it against `content`, in one pass. Returns
 * FALSE if the file cannot be read. */
static gboolean
examine (const char *path, WgSource *content, WgFingerprint *fingerprint, gboolean *is_same)
{
  g_autoptr (WgSource) file = wg_source_open (path, NULL);

  *is_same = file != NULL && wg_source_get_size (file) == wg_source_get_size (content);
  while (file != NULL && fingerprint->size < wg_source_get_size (file))
    {
      g_autoptr (GBytes) block = read_block (file, fingerprint->size, NULL),
                         wanted = *is_same ? read_block (content, fingerprint->size, NULL) : NULL;

      *is_same = block != NULL && wanted != NULL && g_bytes_equal (block, wanted);
      if (block == NULL)
        return FALSE;
      *fingerprint = wg_fingerprint_extend (*fingerprint, block);
    }
  return file != NULL;
}

static gboolean
write_content (const char *path, WgSource *content, WgFingerprint *written, GError **error)
{
  gboolean is_large = wg_source_get_size (content) > BLOCK_BYTES;
  g_autoptr (WgOutput) output = is_large ? wg_output_open (path, error) : NULL;

  if (is_large && output == NULL)
    return FALSE;
  do
    {
      g_autoptr (GBytes) block = read_block (content, written->size, error);

      if (block == NULL)
        return FALSE;
      *written = wg_fingerprint_extend (*written, block);
      if (!is_large)
        return wg_output_save (path, block, error);
      if (!wg_output_write (output, g_bytes_get_data (block, NULL), g_bytes_get_size (block),
                            error))
        return FALSE;
    }
  while (written->size < wg_source_get_size (content));
  return wg_output_commit (output, error);
}

/* `existing` is NULL if the file cannot be read. */
static gboolean
may_replace (WgOutputFolder *folder,
             const char *name,
             const char *path,
             const WgFingerprint *existing)
{
  const WgOutputPolicy *policy = &folder->policy;
  gboolean is_ours = existing != NULL && wg_output_record_matches (folder->record, name, *existing);
  g_autofree char *absolute = g_canonicalize_filename (path, NULL);
  g_autoptr (GError) refusal = NULL;

  if (wg_output_check_writable (path, &refusal) &&
      (is_ours || policy->guard == NULL || policy->guard (policy->guard_data, path, &refusal)) &&
      (is_ours || policy->overwrite || g_strcmp0 (absolute, policy->confirmed) == 0 ||
       (existing != NULL && existing->size == 0)))
    return TRUE;

  WgKeptFile kept = { g_strdup (path), refusal != NULL ? g_strdup (refusal->message) : NULL };
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&folder->mutex);
  g_array_append_val (folder->kept, kept);
  return FALSE;
}

gboolean
wg_output_folder_copy (WgOutputFolder *folder, const char *name, WgSource *content, GError **error)
{
  g_return_val_if_fail (folder != NULL && name != NULL && content != NULL, FALSE);

  g_autofree char *path = g_build_filename (folder->path, name, NULL);
  WgFingerprint existing = { 0 }, written = { 0 };
  gboolean exists = g_file_test (path, G_FILE_TEST_EXISTS), is_same = FALSE;
  gboolean is_readable = exists && examine (path, content, &existing, &is_same);

  if (!is_same)
    {
      if (exists && !may_replace (folder, name, path, is_readable ? &existing : NULL))
        return TRUE;
      if (!write_content (path, content, &written, error))
        return FALSE;
      wg_output_record_add (folder->record, name, written);
    }
  /* An input that happens to have the right bytes must not pass for our output from now on. */
  else if (folder->policy.guard == NULL ||
           folder->policy.guard (folder->policy.guard_data, path, NULL))
    wg_output_record_add (folder->record, name, existing);
  g_atomic_int_inc (&folder->n_written);
  return TRUE;
}

gboolean
wg_output_folder_save (WgOutputFolder *folder, const char *name, GBytes *bytes, GError **error)
{
  g_return_val_if_fail (name != NULL && bytes != NULL, FALSE);

  g_autoptr (WgSource) content = wg_source_new_for_bytes (name, bytes, NULL);
  return wg_output_folder_copy (folder, name, content, error);
}

gboolean
wg_output_folder_save_text (WgOutputFolder *folder,
                            const char *name,
                            const GString *text,
                            GError **error)
{
  g_return_val_if_fail (text != NULL, FALSE);

  g_autoptr (GBytes) bytes = g_bytes_new_static (text->str, text->len);
  return wg_output_folder_save (folder, name, bytes, error);
}

guint
wg_output_folder_count_written (const WgOutputFolder *folder)
{
  g_return_val_if_fail (folder != NULL, 0);

  return folder->n_written;
}

static int
compare_kept (gconstpointer a, gconstpointer b)
{
  return strcmp (((const WgKeptFile *) a)->path, ((const WgKeptFile *) b)->path);
}

const GArray *
wg_output_folder_get_kept (WgOutputFolder *folder)
{
  g_return_val_if_fail (folder != NULL, NULL);

  g_array_sort (folder->kept, compare_kept);
  return folder->kept;
}
