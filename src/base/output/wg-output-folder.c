#include "base/output/wg-output-folder.h"

#include "base/output/wg-output-record.h"
#include "base/output/wg-output.h"
#include "base/wg-source.h"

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

/* `existing` is the file's content, or NULL if that cannot be read. */
static gboolean
may_replace (WgOutputFolder *folder, const char *name, const char *path, GBytes *existing)
{
  const WgOutputPolicy *policy = &folder->policy;
  gboolean is_ours = existing != NULL && wg_output_record_matches (folder->record, name, existing);
  g_autofree char *absolute = g_canonicalize_filename (path, NULL);
  g_autoptr (GError) refusal = NULL;

  if (wg_output_check_writable (path, &refusal) &&
      (is_ours || policy->guard == NULL || policy->guard (policy->guard_data, path, &refusal)) &&
      (is_ours || policy->overwrite || g_strcmp0 (absolute, policy->confirmed) == 0 ||
       (existing != NULL && g_bytes_get_size (existing) == 0)))
    return TRUE;

  WgKeptFile kept = { g_strdup (path), refusal != NULL ? g_strdup (refusal->message) : NULL };
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&folder->mutex);
  g_array_append_val (folder->kept, kept);
  return FALSE;
}

gboolean
wg_output_folder_save (WgOutputFolder *folder, const char *name, GBytes *bytes, GError **error)
{
  g_return_val_if_fail (folder != NULL && name != NULL && bytes != NULL, FALSE);

  g_autofree char *path = g_build_filename (folder->path, name, NULL);
  gboolean exists = g_file_test (path, G_FILE_TEST_EXISTS);
  g_autoptr (GBytes) existing = exists ? wg_file_read (path, NULL) : NULL;

  if (existing == NULL || !g_bytes_equal (existing, bytes))
    {
      if (exists && !may_replace (folder, name, path, existing))
        return TRUE;
      if (!wg_output_save (path, bytes, error))
        return FALSE;
      wg_output_record_add (folder->record, name, bytes);
    }
  /* An input that happens to have the right bytes must not pass for our output from now on. */
  else if (folder->policy.guard == NULL ||
           folder->policy.guard (folder->policy.guard_data, path, NULL))
    wg_output_record_add (folder->record, name, bytes);
  g_atomic_int_inc (&folder->n_written);
  return TRUE;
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
