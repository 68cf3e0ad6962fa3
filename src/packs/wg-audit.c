#include "packs/wg-audit.h"

#include "base/wg-content-hash.h"
#include "base/wg-path.h"
#include "base/wg-text.h"
#include "packs/wg-pack-scan.h"
#include "unreal/textures/wg-unreal-texture.h"

#include <glib/gi18n.h>
#include <malloc.h>

#define TEXTURES "Textures/"

typedef struct
{
  WgAudit *audit;
  WgPack *pack;
  GMutex mutex;
  GCond released;
  gsize bytes_in_hand;
} Run;

static void
file_free (gpointer data)
{
  WgAuditFile *file = data;

  g_clear_pointer (&file->findings, g_ptr_array_unref);
  g_free (file->hash);
  g_free (file->message);
  g_free (file->animation);
  g_free (file->suggestion);
  g_free (file->path);
  g_free (file->file);
  g_free (file);
}

WgAudit *
wg_audit_new (WgGame *game, const char *folder)
{
  WgAudit *audit = g_atomic_rc_box_new0 (WgAudit);

  audit->game = wg_game_ref (game);
  audit->folder =
      folder != NULL ? g_canonicalize_filename (folder, NULL) : wg_pack_dup_default_folder (game);
  audit->problems = wg_problems_new ();
  audit->files = g_ptr_array_new ();
  audit->owned = g_async_queue_new_full (file_free);
  audit->twins = g_hash_table_new_full (wg_text_hash_blind, wg_text_equal_blind, NULL,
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

static void
append_message (WgAuditFile *file, char *more)
{
  g_autofree char *start = file->message, *end = more;

  file->message = g_strjoin (" ", start, end, NULL);
}

/* However many cores there are, large pictures wait their turn. */
static WgCompareResult *
compare_within_budget (Run *run,
                       const WgTexture *original,
                       const WgTexture *texture,
                       GError **error)
{
  gsize bytes = wg_compare_estimate_bytes (original, texture);

  g_mutex_lock (&run->mutex);
  while (run->bytes_in_hand > 0 && run->bytes_in_hand + bytes > WG_AUDIT_WORKING_BYTES)
    g_cond_wait (&run->released, &run->mutex);
  run->bytes_in_hand += bytes;
  g_mutex_unlock (&run->mutex);

  WgCompareResult *comparison = wg_compare (original, texture, WG_COMPARE_BOUNDED, error);

  g_mutex_lock (&run->mutex);
  run->bytes_in_hand -= bytes;
  g_cond_broadcast (&run->released);
  g_mutex_unlock (&run->mutex);
  return comparison;
}

static void
compare_file (Run *run, WgAuditFile *file, const WgTexture *texture)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (WgTexture) original = wg_audit_open_original (run->audit, file, &error);
  g_autoptr (WgCompareResult) comparison =
      original != NULL ? compare_within_budget (run, original, texture, &error) : NULL;

  if (comparison == NULL)
    {
      append_message (file, g_strdup_printf (_ ("It could not be compared with the original. %s"),
                                             error->message));
      return;
    }
  file->compared = TRUE;
  file->metrics = comparison->metrics;
  g_ptr_array_extend_and_steal (file->findings, g_steal_pointer (&comparison->findings));
}

static void
explain_stray (Run *run, WgAuditFile *file)
{
  const WgCatalogue *catalogue = run->audit->catalogue;
  const char *relative = file->place;
  gsize suffix = 1;

  /* A flat name may end in a texture that happens to be called Detail. */
  if (wg_pack_is_side_file (relative) &&
      (wg_catalogue_recognise (catalogue, relative, &suffix) == NULL || suffix > 0))
    {
      g_autofree char *base = g_strndup (relative, strlen (relative) - strlen (".dds"));

      file->status = WG_STATUS_SIDE_FILE;
      file->texture = wg_catalogue_find (catalogue, base);
      file->message = g_strdup (_ ("This is an extra layer for the Direct3D renderers, not a "
                                   "replacement. OpenHP1 does not read it."));
      return;
    }

  file->status = WG_STATUS_ORPHAN;
  file->meant = wg_catalogue_guess (catalogue, relative);
  file->suggestion = file->meant != NULL ? wg_pack_dup_relative_path (&file->meant->export) : NULL;
  file->message =
      g_strdup (_ ("OpenHP1 will not use this file. The game has no texture with this path."));
  append_message (file,
                  file->suggestion != NULL
                      ? g_strdup_printf (_ ("It was probably meant to be %s."), file->suggestion)
                      : g_strdup (_ ("Check the names of its package and group.")));
}

static void
find_case_clash (Run *run, WgAuditFile *file, gboolean is_passed_over)
{
  const GPtrArray *twins = g_hash_table_lookup (run->audit->twins, file->file);
  const char *remedy = _ ("Keep one of them. On Windows, one would overwrite the other.");

  if (twins->len > 1)
    {
      g_autofree char *other =
          wg_path_display (twins->pdata[g_str_equal (twins->pdata[0], file->file)]);

      wg_findings_add (file->findings, WG_FINDING_CASE_CLASH, remedy,
                       _ ("It differs from %s only in letter case."), other);
    }
  else if (is_passed_over)
    wg_findings_add (file->findings, WG_FINDING_CASE_CLASH, remedy, "%s",
                     _ ("Its folder differs from another only in letter case."));
}

/* NULL if the file cannot be read. */
static char *
hash_file (const WgAuditFile *file)
{
  g_autoptr (WgSource) source = wg_source_open (file->path, NULL);

  return source != NULL ? wg_content_hash (source, NULL) : NULL;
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

static void
judge_file (Run *run, WgAuditFile *file)
{
  const WgAudit *audit = run->audit;
  const WgCatalogueEntry *target = wg_catalogue_find (audit->catalogue, file->place);
  g_autoptr (WgReplacement) replacement =
      target != NULL ? wg_pack_judge (run->pack, &target->export, file->path)
                     : wg_replacement_open (file->path);

  file->findings = wg_findings_new ();
  if (replacement->texture != NULL)
    {
      file->format = replacement->texture->format;
      file->width = replacement->texture->width;
      file->height = replacement->texture->height;
    }
  if (target == NULL)
    explain_stray (run, file);
  else
    {
      const WgExport *animation = wg_pack_find_animation (run->pack, &target->export);

      file->texture = file->meant = target;
      file->status = replacement->status;
      file->message = g_steal_pointer (&replacement->message);
      file->animation = animation != NULL ? wg_export_dup_full_path (animation) : NULL;
      if (file->status != WG_STATUS_REJECTED &&
          wg_ue_entry_is_a (wg_export_get_entry (&target->export), "Texture"))
        compare_file (run, file, replacement->texture);
    }

  g_autofree char *used =
      file->meant != NULL ? wg_pack_locate (run->pack, &file->meant->export) : NULL;
  file->is_in_place = g_strcmp0 (used, file->path) == 0;
  file->is_stray = used != NULL && !file->is_in_place;
  find_case_clash (run, file, target != NULL && !file->is_in_place);
  note_content (run->audit, file);
}

static void
judge_numbered_file (guint index, gpointer data)
{
  Run *run = data;
  WgAuditFile *file = run->audit->files->pdata[index];

  file->hash = hash_file (file);
  judge_file (run, file);
  g_async_queue_push (run->audit->finished, file);
}

static WgAuditFile *
file_new (WgAudit *audit, const char *relative)
{
  WgAuditFile *file = g_new0 (WgAuditFile, 1);

  file->file = g_strdup (relative);
  file->place = file->file + audit->skip;
  file->path = g_build_filename (audit->folder, relative, NULL);
  g_async_queue_push (audit->owned, file);
  return file;
}

static void
run_clear (Run *run)
{
  g_cond_clear (&run->released);
  g_mutex_clear (&run->mutex);
  wg_pack_free (run->pack);
}

static void
run_init (Run *run, WgAudit *audit)
{
  *run = (Run){ audit, wg_pack_new (audit->game, audit->pack_folder) };
  g_mutex_init (&run->mutex);
  g_cond_init (&run->released);
}

const WgAuditFile *
wg_audit_judge_again (WgAudit *audit, const WgAuditFile *file, gboolean even_if_same)
{
  g_autofree char *hash = hash_file (file);
  Run run;

  if (!even_if_same && g_strcmp0 (hash, file->hash) == 0)
    return file;

  WgAuditFile *again = file_new (audit, file->file);
  again->hash = g_steal_pointer (&hash);
  run_init (&run, audit);
  judge_file (&run, again);
  run_clear (&run);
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

/* The C library would keep for each thread as much as it ever held, and on many cores that adds up
 * to more than the budget. These settings are the process's, and harm nothing else in it. */
static void
limit_kept_memory (void)
{
#ifdef __GLIBC__
  mallopt (M_ARENA_MAX, 8);
  mallopt (M_MMAP_THRESHOLD, 6 * WG_MIB);
  mallopt (M_TRIM_THRESHOLD, 16 * WG_MIB);
#endif
}

static void
audit_files (WgAudit *audit,
             const GPtrArray *paths,
             WgProgress *progress,
             GCancellable *cancellable)
{
  Run run;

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
  limit_kept_memory ();
  run_init (&run, audit);
  wg_parallel_for (paths->len, judge_numbered_file, &run, progress, cancellable);
  run_clear (&run);
}

gboolean
wg_audit_run (WgAudit *audit, WgProgress *progress, GCancellable *cancellable, GError **error)
{
  g_return_val_if_fail (audit != NULL, FALSE);

  audit->catalogue = wg_catalogue_new (audit->game, audit->problems, cancellable);
  if (g_cancellable_set_error_if_cancelled (cancellable, error))
    return FALSE;
  if (wg_catalogue_get_entries (audit->catalogue)->len == 0 || audit->folder == NULL)
    return wg_fail (error, WG_ERROR_USAGE,
                    _ ("There are no Unreal textures here. Choose the folder that holds the game’s "
                       "System and Textures."));

  g_autoptr (GPtrArray) paths = wg_pack_scan (audit->folder, audit->problems, cancellable, error);
  if (paths == NULL)
    return FALSE;
  audit_files (audit, paths, progress, cancellable);

  /* Files start in order, so those that a cancellation spared are the last. */
  while (audit->files->len > 0 &&
         ((WgAuditFile *) audit->files->pdata[audit->files->len - 1])->findings == NULL)
    g_ptr_array_remove_index (audit->files, audit->files->len - 1);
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

  g_autofree char *hash = hash_file (file);
  if (g_strcmp0 (hash, file->hash) != 0 ||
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
      g_autoptr (GPtrArray) paths = wg_pack_scan (audit->folder, NULL, cancellable, NULL);

      if (paths == NULL || paths->len != audit->files->len)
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

const char *
wg_status_get_label (WgStatus status)
{
  const char *const labels[] = { _ ("Used"), _ ("Rejected"), _ ("Ignored"), _ ("Orphan"),
                                 _ ("Side file") };

  return labels[status];
}

gboolean
wg_status_is_fault (WgStatus status)
{
  return status != WG_STATUS_REPLACES && status != WG_STATUS_SIDE_FILE;
}

gboolean
wg_audit_file_has_fault (const WgAuditFile *file)
{
  g_return_val_if_fail (file != NULL, FALSE);

  return file->findings->len > 0 || wg_status_is_fault (file->status);
}

static WgReviewKey
make_key (const WgAuditFile *file)
{
  return (WgReviewKey){ file->hash, file->meant != NULL ? file->meant->name : file->file,
                        file->place, file->is_stray };
}

WgReviewKey
wg_audit_get_review_key (WgAudit *audit, const WgAuditFile *file)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&audit->mutex);
  g_autofree char *content = file->hash != NULL ? dup_content_key (file) : NULL;
  const WgAuditFile *principal =
      content != NULL ? g_hash_table_lookup (audit->principals, content) : NULL;
  WgReviewKey key = make_key (file);

  key.is_copy = principal != NULL && !g_str_equal (principal->file, file->file);
  return key;
}

WgVerdict
wg_audit_file_get_verdict (const WgAuditFile *file, WgReviews *reviews, char **note)
{
  WgReviewKey key = make_key (file);

  return wg_reviews_look_up (reviews, &key, note);
}

WgTexture *
wg_audit_open_original (const WgAudit *audit, const WgAuditFile *file, GError **error)
{
  if (file->meant != NULL)
    return wg_unreal_texture_open (audit->game, &file->meant->export, NULL, error);
  wg_fail (error, WG_ERROR_MISSING, _ ("There is no original to compare it with."));
  return NULL;
}

WgTexture *
wg_audit_open_replacement (const WgAuditFile *file, GError **error)
{
  g_return_val_if_fail (file != NULL, NULL);

  g_autoptr (WgSource) source = wg_source_open (file->path, error);

  return source != NULL ? wg_dds_texture_open (source, NULL, NULL, error) : NULL;
}

WgImage *
wg_audit_load_thumbnail (const WgAudit *audit,
                         const WgAuditFile *file,
                         gboolean original,
                         int max_side)
{
  g_autoptr (WgTexture) texture = original ? wg_audit_open_original (audit, file, NULL)
                                           : wg_audit_open_replacement (file, NULL);
  /* Level 0, since the mips of a faulty file may show something else. */
  return texture != NULL ? wg_compare_load (texture, 0, texture->masked, max_side, NULL) : NULL;
}

char *
wg_audit_summarise (const GPtrArray *files)
{
  guint counts[WG_N_STATUSES] = { 0 }, flagged = 0;

  for (guint i = 0; i < files->len; i++)
    {
      const WgAuditFile *file = files->pdata[i];

      counts[file->status]++;
      flagged += file->findings->len > 0;
    }
  return g_strdup_printf (_ ("Files: %u. Used: %u. Rejected: %u. Ignored: %u. Orphans: %u. Side "
                             "files: %u. With findings: %u."),
                          files->len, counts[WG_STATUS_REPLACES], counts[WG_STATUS_REJECTED],
                          counts[WG_STATUS_IGNORED], counts[WG_STATUS_ORPHAN],
                          counts[WG_STATUS_SIDE_FILE], flagged);
}
