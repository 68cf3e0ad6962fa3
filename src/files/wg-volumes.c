#include "files/wg-volumes.h"

#include "base/wg-path.h"
#include "base/wg-sandbox.h"
#include "base/wg-text.h"

#include <glib/gi18n.h>

struct _WgVolumes
{
  char *archive_path;
  const WgFolderAccess *access;
  GMutex mutex;
  GHashTable *sources; /* by the name that was asked for */
  GHashTable *names;   /* the folder's files, in any letter case; NULL until one is missed */
};

WgVolumes *
wg_volumes_new (const char *archive_path, const WgFolderAccess *access)
{
  g_return_val_if_fail (archive_path != NULL, NULL);

  WgVolumes *volumes = g_new0 (WgVolumes, 1);

  volumes->archive_path = g_strdup (archive_path);
  volumes->access = access;
  volumes->sources = g_hash_table_new_full (wg_text_case_hash, wg_text_case_equal, g_free,
                                            (GDestroyNotify) wg_source_unref);
  g_mutex_init (&volumes->mutex);
  return volumes;
}

void
wg_volumes_free (WgVolumes *volumes)
{
  g_return_if_fail (volumes != NULL);

  g_clear_pointer (&volumes->names, g_hash_table_unref);
  g_hash_table_unref (volumes->sources);
  g_mutex_clear (&volumes->mutex);
  g_free (volumes->archive_path);
  g_free (volumes);
}

const WgFolderAccess *
wg_volumes_get_access (WgVolumes *volumes)
{
  g_return_val_if_fail (volumes != NULL, NULL);

  return volumes->access;
}

gboolean
wg_volumes_contains (WgVolumes *volumes, const char *name)
{
  g_return_val_if_fail (volumes != NULL && name != NULL, FALSE);

  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&volumes->mutex);
  return g_hash_table_contains (volumes->sources, name);
}

/* The folder is listed once, since thousands of entries may ask for one missing file. */
static const char *
find_in_other_case (WgVolumes *volumes, const char *folder, const char *name)
{
  if (volumes->names == NULL)
    {
      g_autoptr (GPtrArray) entries = volumes->access->list (folder, NULL);

      if (entries == NULL)
        return NULL;
      volumes->names = g_hash_table_new_full (wg_text_case_hash, wg_text_case_equal, g_free, NULL);
      for (guint i = entries->len; i-- > 0;)
        g_hash_table_add (volumes->names, g_strdup (((WgFolderEntry *) entries->pdata[i])->name));
    }
  return g_hash_table_lookup (volumes->names, name);
}

static void
explain_failure (WgVolumes *volumes, const char *name, const GError *cause, GError **error)
{
  g_autofree char *shown = wg_path_display (name),
                  *archive = wg_path_display_name (volumes->archive_path),
                  *denial = wg_sandbox_dup_denial (volumes->archive_path, NULL, shown);

  if (denial != NULL)
    g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_PERMISSION_DENIED, denial);
  else if (g_error_matches (cause, G_IO_ERROR, G_IO_ERROR_NOT_FOUND))
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND,
                 _ ("Its data is in %s, which is missing. Put that file beside %s."), shown,
                 archive);
  else
    g_set_error (error, cause->domain, cause->code, _ ("Its data is in %s. %s"), shown,
                 cause->message);
}

WgSource *
wg_volumes_open (WgVolumes *volumes, const char *name, GError **error)
{
  g_return_val_if_fail (volumes != NULL && volumes->access != NULL && name != NULL, NULL);

  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&volumes->mutex);
  WgSource *source = g_hash_table_lookup (volumes->sources, name);

  if (source != NULL && wg_source_check (source, NULL))
    return wg_source_ref (source);

  g_autoptr (GError) cause = NULL;
  g_autofree char *folder = g_path_get_dirname (volumes->archive_path),
                  *path = g_build_filename (folder, name, NULL);
  source = volumes->access->open (path, &cause);

  const char *other = source == NULL ? find_in_other_case (volumes, folder, name) : NULL;
  if (other != NULL)
    {
      g_autofree char *other_path = g_build_filename (folder, other, NULL);

      g_clear_error (&cause);
      source = volumes->access->open (other_path, &cause);
    }
  if (source != NULL)
    g_hash_table_insert (volumes->sources, g_strdup (name), wg_source_ref (source));
  else
    explain_failure (volumes, name, cause, error);
  return source;
}
