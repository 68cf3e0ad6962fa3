#include "packs/wg-audit.h"

#include "base/wg-path.h"
#include "base/wg-text.h"
#include "packs/build/wg-manifest.h"
#include "packs/packages/wg-rebuilt-rows.h"
#include "packs/wg-file-name.h"
#include "packs/wg-judge.h"
#include "packs/wg-pack-scan.h"
#include "unreal/textures/wg-rebuilt.h"

#include <glib/gi18n.h>

#define TEXTURES "Textures/"

WgAudit *
wg_audit_new (WgGame *game, const char *folder, WgTarget target)
{
  g_return_val_if_fail (game != NULL, NULL);

  WgAudit *audit = g_atomic_rc_box_new0 (WgAudit);

  audit->game = wg_game_ref (game);
  audit->target = target;
  audit->folder = folder != NULL ? g_canonicalize_filename (folder, NULL) : NULL;
  audit->problems = wg_problems_new ();
  audit->files = g_ptr_array_new ();
  audit->owned = g_async_queue_new_full ((GDestroyNotify) wg_audit_file_free);
  audit->twins = g_hash_table_new_full (wg_text_case_hash, wg_text_case_equal, NULL,
                                        (GDestroyNotify) g_ptr_array_unref);
  audit->coverage = g_array_new (FALSE, FALSE, sizeof (WgCoverage));
  audit->unreplaced = g_ptr_array_new ();
  audit->finished = g_async_queue_new ();
  audit->principals = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_mutex_init (&audit->mutex);
  return audit;
}

WgAudit *
wg_audit_ref (WgAudit *audit)
{
  g_return_val_if_fail (audit != NULL, NULL);

  return g_atomic_rc_box_acquire (audit);
}

static void
audit_clear (gpointer data)
{
  WgAudit *audit = data;

  g_mutex_clear (&audit->mutex);
  g_hash_table_unref (audit->principals);
  g_async_queue_unref (audit->finished);
  g_ptr_array_unref (audit->unreplaced);
  g_array_unref (audit->coverage);
  g_ptr_array_unref (audit->files);
  g_hash_table_unref (audit->twins);
  g_async_queue_unref (audit->owned);
  g_clear_pointer (&audit->catalogue, wg_catalogue_free);
  g_free (audit->pack_folder);
  wg_problems_unref (audit->problems);
  wg_game_unref (audit->game);
  g_free (audit->folder);
}

void
wg_audit_unref (WgAudit *audit)
{
  g_return_if_fail (audit != NULL);

  g_atomic_rc_box_release_full (audit, audit_clear);
}

/* Of two files with the same bytes, whether `a` is the one of which `b` is a copy. */
static gboolean
is_principal (const WgAuditFile *a, const WgAuditFile *b)
{
  if (a->is_in_place != b->is_in_place)
    return a->is_in_place;
  if ((a->meant != NULL) != (b->meant != NULL))
    return a->meant != NULL;
  return strlen (a->file) != strlen (b->file) ? strlen (a->file) < strlen (b->file)
                                              : strcmp (a->file, b->file) <= 0;
}

/* A file without a texture is a copy of any with its bytes, and others only of their texture's. */
static char *
dup_content_key (const WgAuditFile *file)
{
  return g_strconcat (file->hash, file->meant != NULL ? file->meant->name : NULL, NULL);
}

static void
note_content (WgAudit *audit, WgAuditFile *file)
{
  if (file->hash == NULL)
    return;

  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&audit->mutex);
  g_autofree char *own_key = dup_content_key (file);
  const char *keys[] = { own_key, file->hash };
  for (gsize i = 0; i < G_N_ELEMENTS (keys); i++)
    {
      const WgAuditFile *known = g_hash_table_lookup (audit->principals, keys[i]);

      if (known == NULL || is_principal (file, known))
        g_hash_table_insert (audit->principals, g_strdup (keys[i]), file);
    }
}

typedef struct
{
  WgAudit *audit;
  WgPack *pack;
} Run;

static void
judge_file (const Run *run, WgAuditFile *file)
{
  WgAudit *audit = run->audit;

  wg_judge_file (&(WgJudge){ audit->game, audit->catalogue, run->pack, audit->twins }, file);
  note_content (audit, file);
}

static void
judge_numbered_file (guint index, gpointer data)
{
  const Run *run = data;
  WgAuditFile *file = run->audit->files->pdata[index];
  WgAudit *audit = run->audit;

  if (audit->target != WG_TARGET_PACKAGES)
    {
      file->hash = wg_pack_hash_file (file->path);
      judge_file (run, file);
    }
  else if (!wg_judge_rebuilt (&(WgJudge){ audit->game, audit->catalogue, run->pack }, file))
    g_clear_pointer (&file->findings, g_ptr_array_unref);
  if (file->findings != NULL)
    g_async_queue_push (audit->finished, file);
}

static WgAuditFile *
file_new (WgAudit *audit, const char *relative)
{
  WgAuditFile *file = wg_audit_file_new (audit->folder, relative, audit->skip);

  g_async_queue_push (audit->owned, file);
  return file;
}

const WgAuditFile *
wg_audit_judge_again (WgAudit *audit, const WgAuditFile *file, gboolean even_if_same)
{
  g_return_val_if_fail (audit != NULL && file != NULL, NULL);

  /* A rebuilt package that has changed calls for a new audit. */
  if (audit->target == WG_TARGET_PACKAGES)
    return file;

  g_autofree char *hash = wg_pack_hash_file (file->path);
  if (!even_if_same && g_strcmp0 (hash, file->hash) == 0)
    return file;

  WgAuditFile *again = file_new (audit, file->file);
  again->hash = g_steal_pointer (&hash);

  g_autoptr (WgPack) pack = wg_pack_new (audit->game, audit->pack_folder, audit->target);
  judge_file (&(Run){ audit, pack }, again);
  return again;
}

void
wg_audit_replace_file (WgAudit *audit, const WgAuditFile *old, const WgAuditFile *file)
{
  guint index;

  if (g_ptr_array_find (audit->files, old, &index))
    g_atomic_pointer_set (&audit->files->pdata[index], (gpointer) file);
}

static void
count_coverage (WgAudit *audit)
{
  const GPtrArray *entries = wg_catalogue_get_entries (audit->catalogue);
  g_autoptr (GHashTable) replaced = g_hash_table_new (NULL, NULL),
                         rows = g_hash_table_new (NULL, NULL);

  for (guint i = 0; i < audit->files->len; i++)
    {
      const WgAuditFile *file = audit->files->pdata[i];

      if (file->status == WG_STATUS_REPLACES)
        g_hash_table_add (replaced, (gpointer) file->texture);
    }
  for (guint i = 0; i < entries->len; i++)
    {
      WgCatalogueEntry *entry = entries->pdata[i];
      WgUePackage *package = entry->export.package;

      if (!wg_ue_entry_is_a (wg_export_get_entry (&entry->export), "Texture"))
        continue;
      if (!g_hash_table_contains (rows, package))
        {
          g_hash_table_insert (rows, package, GUINT_TO_POINTER (audit->coverage->len));
          g_array_append_vals (audit->coverage, &(WgCoverage){ package->name }, 1);
        }

      WgCoverage *row = &g_array_index (audit->coverage, WgCoverage,
                                        GPOINTER_TO_UINT (g_hash_table_lookup (rows, package)));
      row->n_textures++;
      if (g_hash_table_contains (replaced, entry))
        row->n_replaced++;
      else
        g_ptr_array_add (audit->unreplaced, entry);
    }
}

/* A pack is often shipped with the Textures folder in it. In the game's own, a second one is a
 * slip. */
static gboolean
holds_textures_folder (const WgAudit *audit, const GPtrArray *paths)
{
  g_autofree char *own = wg_pack_dup_default_folder (audit->game);

  for (guint i = 0; i < paths->len; i++)
    if (g_ascii_strncasecmp (paths->pdata[i], TEXTURES, strlen (TEXTURES)) != 0 ||
        strncmp (paths->pdata[i], paths->pdata[0], strlen (TEXTURES)) != 0 ||
        wg_catalogue_find (audit->catalogue, paths->pdata[i]) != NULL)
      return FALSE;
  return paths->len > 0 && g_strcmp0 (own, audit->folder) != 0;
}

/* A finished pack may come with a picture of itself, which is meant for no texture. */
static void
drop_previews (const WgAudit *audit, GPtrArray *paths)
{
  gboolean has_dds = FALSE;
  guint n_kept = 0;

  for (guint i = 0; i < paths->len; i++)
    has_dds |= wg_path_has_extension (paths->pdata[i], "dds");
  for (guint i = 0; i < paths->len; i++)
    if (!has_dds || !wg_pack_is_picture (paths->pdata[i]) ||
        wg_file_name_read (audit->catalogue, audit->folder, paths->pdata[i]).texture != NULL)
      {
        gpointer kept = paths->pdata[i];

        paths->pdata[i] = paths->pdata[n_kept];
        paths->pdata[n_kept++] = kept;
      }
  g_ptr_array_set_size (paths, (int) n_kept);
}

static void
add_loose_files (WgAudit *audit, GPtrArray *paths)
{
  drop_previews (audit, paths);
  audit->skip = holds_textures_folder (audit, paths) ? strlen (TEXTURES) : 0;
  audit->pack_folder = g_strdup_printf ("%s/%.*s", audit->folder, (int) audit->skip,
                                        audit->skip > 0 ? (char *) paths->pdata[0] : "");
  for (guint i = 0; i < paths->len; i++)
    {
      WgAuditFile *file = file_new (audit, paths->pdata[i]);

      g_ptr_array_add (audit->files, file);
      if (!g_hash_table_contains (audit->twins, file->file))
        g_hash_table_insert (audit->twins, file->file, g_ptr_array_new ());
      g_ptr_array_add (g_hash_table_lookup (audit->twins, file->file), file->file);
    }
}

static void
add_rebuilt_packages (WgAudit *audit, const GPtrArray *paths)
{
  g_autoptr (GPtrArray) rows = wg_rebuilt_rows_list (audit->game, audit->folder, paths);

  audit->pack_folder = g_strdup (audit->folder);
  for (guint i = 0; i < rows->len; i++)
    g_async_queue_push (audit->owned, rows->pdata[i]);
  g_ptr_array_extend (audit->files, rows, NULL, NULL);
}

static GPtrArray *
scan (const WgAudit *audit, WgProblems *problems, GCancellable *cancellable, GError **error)
{
  return audit->target == WG_TARGET_PACKAGES
             ? wg_rebuilt_list (audit->folder, error)
             : wg_pack_scan (audit->folder, problems, cancellable, error);
}

static void
describe_folder (WgAudit *audit)
{
  g_autofree char *own = wg_pack_dup_default_folder (audit->game);
  g_autoptr (GPtrArray) packages = audit->n_scanned == 0 && g_strcmp0 (own, audit->folder) != 0
                                       ? wg_rebuilt_list (audit->folder, NULL)
                                       : NULL;

  audit->has_packages = packages != NULL && packages->len > 0;
  audit->is_built = audit->target != WG_TARGET_PACKAGES && wg_manifest_exists (audit->folder);
}

gboolean
wg_audit_run (WgAudit *audit, WgProgress *progress, GCancellable *cancellable, GError **error)
{
  g_return_val_if_fail (audit != NULL, FALSE);

  audit->folder = audit->folder ?: wg_pack_dup_default_folder (audit->game);
  audit->catalogue = wg_catalogue_new (audit->game, audit->problems, cancellable);
  if (g_cancellable_set_error_if_cancelled (cancellable, error))
    return FALSE;
  if (wg_catalogue_get_entries (audit->catalogue)->len == 0 || audit->folder == NULL)
    return wg_fail (error, WG_ERROR_USAGE,
                    _ ("There are no Unreal textures here. Choose the folder that holds the game’s "
                       "System and Textures."));

  g_autoptr (GPtrArray) paths = scan (audit, audit->problems, cancellable, error);
  if (paths == NULL)
    return FALSE;
  audit->n_scanned = paths->len;
  describe_folder (audit);
  if (audit->target == WG_TARGET_PACKAGES)
    add_rebuilt_packages (audit, paths);
  else
    add_loose_files (audit, paths);

  g_autoptr (WgPack) pack = wg_pack_new (audit->game, audit->pack_folder, audit->target);
  wg_parallel_for (audit->files->len, judge_numbered_file, &(Run){ audit, pack }, progress,
                   cancellable);

  /* Those without a list of findings were spared by a cancellation, or are as in the game. */
  guint n_judged = 0;
  for (guint i = 0; i < audit->files->len; i++)
    if (((WgAuditFile *) audit->files->pdata[i])->findings != NULL)
      audit->files->pdata[n_judged++] = audit->files->pdata[i];
  g_ptr_array_set_size (audit->files, (int) n_judged);
  if (g_cancellable_set_error_if_cancelled (cancellable, error))
    return FALSE;
  count_coverage (audit);
  audit->is_complete = TRUE;
  return TRUE;
}

typedef struct
{
  WgAudit *audit;
  gboolean has_changed; /* atomic */
} Recheck;

static void
recheck_file (guint index, gpointer data)
{
  Recheck *recheck = data;
  const WgAuditFile *file = g_atomic_pointer_get (&recheck->audit->files->pdata[index]);

  if (g_atomic_int_get (&recheck->has_changed))
    return;

  g_autofree char *hash = file->object == NULL ? wg_pack_hash_file (file->path) : NULL;
  const WgUePackage *rebuilt =
      file->object != NULL ? wg_game_get_package (recheck->audit->game, file->path, NULL) : NULL;
  if ((rebuilt != NULL ? !wg_source_check (rebuilt->source, NULL)
                       : g_strcmp0 (hash, file->hash) != 0) ||
      (file->meant != NULL && !wg_source_check (file->meant->export.package->source, NULL)))
    g_atomic_int_set (&recheck->has_changed, TRUE);
}

gboolean
wg_audit_is_current (WgAudit *audit, WgProgress *progress, GCancellable *cancellable)
{
  Recheck recheck = { audit };

  /* A file that has gone has no hash, so a count is enough to tell that one has come. */
  if (audit->is_complete)
    {
      g_autoptr (GPtrArray) paths = scan (audit, NULL, cancellable, NULL);

      if (paths == NULL || paths->len != audit->n_scanned)
        return FALSE;
    }
  wg_parallel_for (audit->files->len, recheck_file, &recheck, progress, cancellable);
  return !recheck.has_changed && !g_cancellable_is_cancelled (cancellable);
}

const WgAuditFile *
wg_audit_take_finished (WgAudit *audit)
{
  g_return_val_if_fail (audit != NULL, NULL);

  return g_async_queue_try_pop (audit->finished);
}

WgReviewKey
wg_audit_get_review_key (WgAudit *audit, const WgAuditFile *file)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&audit->mutex);
  g_autofree char *content = file->hash != NULL ? dup_content_key (file) : NULL;
  const WgAuditFile *principal =
      content != NULL ? g_hash_table_lookup (audit->principals, content) : NULL;
  WgReviewKey key = wg_audit_file_get_review_key (file);

  key.is_copy = principal != NULL && !g_str_equal (principal->file, file->file);
  return key;
}
