#include "packs/build/wg-pack-mend.h"

#include "base/output/wg-output-folder.h"
#include "base/output/wg-output-record.h"
#include "base/output/wg-output.h"
#include "base/wg-content-hash.h"
#include "base/wg-job.h"
#include "files/wg-file.h"
#include "packs/build/wg-manifest.h"
#include "packs/wg-pack-scan.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <unistd.h>

/* One file that was mended. */
typedef struct
{
  char *place;
  WgManifestEntry *before, *after;
  gsize offset, size; /* of its old bytes */
} Step;

struct _WgMendUndo
{
  char *folder;
  int fd;
  gsize size;
  GArray *steps;
};

typedef struct
{
  const WgAudit *audit;
  const GPtrArray *files;
  WgFindingKind kind;
  WgProblems *problems;
  WgManifest *manifest;
  WgOutputRecord *record;
  WgOutputFolder *output;
  GMutex mutex;
  WgMendUndo *undo;
} Run;

static void
step_clear (gpointer data)
{
  Step *step = data;

  g_clear_pointer (&step->after, wg_manifest_entry_free);
  g_clear_pointer (&step->before, wg_manifest_entry_free);
  g_free (step->place);
}

/* A mask that comes back has an edge, which must be clean. */
static WgMends
choose_mends (WgFindingKind kind)
{
  return WG_MEND (kind) | (kind == WG_FINDING_MASK ? WG_MEND (WG_FINDING_FRINGE) : 0);
}

/* `entry` may be NULL. If `recipe` is not NULL, it gets that of a build with this mend added. */
static WgConverted *
mend_file (const WgAudit *audit,
           const WgAuditFile *file,
           WgFindingKind kind,
           const WgManifestEntry *entry,
           char **recipe,
           GError **error)
{
  g_autoptr (WgTexture) original = wg_audit_file_open_original (file, audit->game, error);
  g_autofree char *source_hash = entry != NULL ? wg_pack_hash_file (entry->source) : NULL;
  WgConversion conversion = { entry != NULL ? entry->source : NULL, original, audit->target,
                              choose_mends (kind) |
                                  (entry != NULL ? entry->asked | entry->added : 0),
                              file->flags };

  if (original == NULL)
    return NULL;
  if (recipe != NULL)
    *recipe = wg_conversion_dup_recipe (&conversion);

  g_autoptr (WgConverted) converted =
      entry != NULL && g_strcmp0 (source_hash, entry->source_hash) == 0
          ? wg_convert (&conversion, NULL)
          : NULL;
  g_autofree char *hash = converted != NULL ? wg_content_hash_bytes (converted->bytes) : NULL;
  if (converted != NULL && converted->mended & WG_MEND (kind) && g_strcmp0 (hash, file->hash) != 0)
    return g_steal_pointer (&converted);

  /* The source has gone or changed, or the fault came with the encoding. */
  conversion.source = file->path;
  conversion.mends =
      choose_mends (kind) | (wg_pack_is_picture (file->path) ? WG_MENDS_FOR_PICTURES : 0);
  return wg_convert (&conversion, error);
}

WgConverted *
wg_pack_mend_preview (const WgAudit *audit,
                      const WgAuditFile *file,
                      WgFindingKind kind,
                      GError **error)
{
  g_return_val_if_fail (audit != NULL && file != NULL && file->object == NULL, NULL);

  g_autoptr (WgManifest) manifest = audit->is_built ? wg_manifest_open (audit->folder, NULL) : NULL;
  const WgManifestEntry *entry = manifest != NULL ? wg_manifest_get (manifest, file->file) : NULL;

  return mend_file (audit, file, kind,
                    entry != NULL && g_strcmp0 (entry->hash, file->hash) == 0 ? entry : NULL, NULL,
                    error);
}

static gboolean
fail_to_keep (GError **error)
{
  return wg_fail (
      error, WG_ERROR_USAGE,
      _ ("The old files cannot be kept in the cache folder for Undo (%s). Make room there."),
      g_strerror (errno ?: ENOSPC));
}

static gboolean
keep_old_bytes (Run *run, GBytes *bytes, Step *step, GError **error)
{
  step->size = g_bytes_get_size (bytes);
  g_mutex_lock (&run->mutex);
  step->offset = run->undo->size;
  run->undo->size += step->size;
  g_mutex_unlock (&run->mutex);
  errno = 0;
  return pwrite (run->undo->fd, g_bytes_get_data (bytes, NULL), step->size, (off_t) step->offset) ==
             (gssize) step->size ||
         fail_to_keep (error);
}

static gboolean
mend_and_save (Run *run, const WgAuditFile *file, GError **error)
{
  const WgManifestEntry *entry = wg_manifest_get (run->manifest, file->file);
  g_autoptr (WgSource) source = wg_file_open (file->path, error);
  WgLocation whole = source != NULL ? wg_source_get_whole (source) : (WgLocation){ NULL };
  g_autoptr (GBytes) old = source != NULL ? wg_location_read (&whole, error) : NULL;
  g_autofree char *recipe = NULL;
  Step step = { 0 };

  if (old == NULL || !wg_output_check_writable (file->path, error))
    return FALSE;
  if (!wg_output_record_matches (run->record, file->file,
                                 wg_fingerprint_extend ((WgFingerprint){ 0 }, old)))
    return wg_fail (error, WG_ERROR_EXISTS,
                    _ ("Waterglass did not write this file, or it has been changed since, so it is "
                       "your own work. Put it among the pictures, and build again."));

  g_autoptr (WgConverted) converted =
      mend_file (run->audit, file, run->kind, entry, &recipe, error);
  if (converted == NULL)
    return FALSE;

  g_autoptr (WgDeferredCancel) deferred = wg_job_defer_cancel ();
  if (!(converted->mended & WG_MEND (run->kind)))
    return wg_fail (error, WG_ERROR_USAGE, _ ("The fault is no longer there."));
  if (!keep_old_bytes (run, old, &step, error) ||
      !wg_output_folder_save (run->output, file->file, converted->bytes, error))
    return FALSE;

  g_autofree char *hash = wg_content_hash_bytes (converted->bytes);
  WgManifestEntry after = entry != NULL ? *entry : (WgManifestEntry){ (char *) "" };
  after.recipe = recipe;
  after.hash = hash;
  after.added |= choose_mends (run->kind);
  after.mended |= converted->mended;
  after.codec = converted->codec;
  step.place = g_strdup (file->file);
  step.before = wg_manifest_entry_copy (entry);
  step.after = wg_manifest_entry_copy (&after);

  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&run->mutex);
  g_array_append_val (run->undo->steps, step);
  return TRUE;
}

static void
mend_numbered_file (guint index, gpointer data)
{
  Run *run = data;
  const WgAuditFile *file = run->files->pdata[index];
  g_autoptr (GError) error = NULL;

  if (!mend_and_save (run, file, &error) &&
      !g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    wg_problems_add (run->problems, WG_SEVERITY_WARNING, file->path, NULL, WG_NO_OFFSET,
                     _ ("Not mended. %s"), error->message);
}

/* The file is unlinked at once, so that not even a crash leaves it behind. */
static WgMendUndo *
undo_new (const char *folder, GError **error)
{
  g_autofree char *cache = g_build_filename (g_get_user_cache_dir (), "waterglass", NULL),
                  *path = g_build_filename (cache, "undo-XXXXXX", NULL);
  int fd = g_mkdir_with_parents (cache, 0700) == 0 ? g_mkstemp_full (path, O_RDWR | O_CLOEXEC, 0600)
                                                   : -1;

  if (fd < 0)
    {
      fail_to_keep (error);
      return NULL;
    }
  g_unlink (path);

  WgMendUndo *undo = g_new (WgMendUndo, 1);
  *undo = (WgMendUndo){ g_strdup (folder), fd, 0, g_array_new (FALSE, FALSE, sizeof (Step)) };
  g_array_set_clear_func (undo->steps, step_clear);
  return undo;
}

WgMendUndo *
wg_pack_mend (const WgAudit *audit,
              const GPtrArray *files,
              WgFindingKind kind,
              WgProblems *problems,
              WgProgress *progress,
              GCancellable *cancellable,
              GError **error)
{
  g_return_val_if_fail (audit != NULL && audit->is_built && files != NULL, NULL);

  g_autoptr (WgManifest) manifest = wg_manifest_open (audit->folder, error);
  WgMendUndo *undo = manifest != NULL ? undo_new (audit->folder, error) : NULL;
  g_autoptr (GError) failure = NULL;

  if (undo == NULL)
    return NULL;

  g_autoptr (WgOutputRecord) record = wg_output_record_load (audit->folder);
  g_autoptr (WgOutputFolder) output =
      wg_output_folder_new (audit->folder, &(WgOutputPolicy){ FALSE });
  Run run = { audit, files, kind, problems, manifest, record, output, .undo = undo };
  g_mutex_init (&run.mutex);
  wg_parallel_for (files->len, mend_numbered_file, &run, progress, cancellable);
  g_mutex_clear (&run.mutex);
  for (guint i = 0; i < undo->steps->len; i++)
    wg_manifest_set (manifest, g_array_index (undo->steps, Step, i).place,
                     g_array_index (undo->steps, Step, i).after);
  if (!wg_manifest_save (manifest, &failure))
    wg_problems_add_error (problems, audit->folder, NULL, failure);
  return undo;
}

guint
wg_mend_undo_count (const WgMendUndo *undo)
{
  g_return_val_if_fail (undo != NULL, 0);

  return undo->steps->len;
}

gboolean
wg_mend_undo_apply (const WgMendUndo *undo, WgProblems *problems, GError **error)
{
  g_return_val_if_fail (undo != NULL, FALSE);

  g_autoptr (WgManifest) manifest = wg_manifest_open (undo->folder, error);
  g_autoptr (WgOutputFolder) output =
      wg_output_folder_new (undo->folder, &(WgOutputPolicy){ FALSE });
  gboolean is_done = manifest != NULL;

  for (guint i = 0; i < undo->steps->len && is_done; i++)
    {
      const Step *step = &g_array_index (undo->steps, Step, i);
      g_autofree char *path = g_build_filename (undo->folder, step->place, NULL),
                      *hash = wg_pack_hash_file (path);
      g_autofree void *data = g_malloc (step->size);
      g_autoptr (GBytes) old = g_bytes_new_static (data, step->size);

      if (g_strcmp0 (hash, step->after->hash) != 0)
        {
          wg_problems_add (problems, WG_SEVERITY_WARNING, path, NULL, WG_NO_OFFSET, "%s",
                           _ ("It has been changed since it was mended, so that is not undone."));
          continue;
        }
      is_done = (pread (undo->fd, data, step->size, (off_t) step->offset) == (gssize) step->size ||
                 fail_to_keep (error)) &&
                wg_output_folder_save (output, step->place, old, error);
      if (is_done)
        wg_manifest_set (manifest, step->place, step->before);
    }
  return manifest != NULL && wg_manifest_save (manifest, is_done ? error : NULL) && is_done;
}

void
wg_mend_undo_free (WgMendUndo *undo)
{
  g_return_if_fail (undo != NULL);

  g_array_unref (undo->steps);
  close (undo->fd);
  g_free (undo->folder);
  g_free (undo);
}
