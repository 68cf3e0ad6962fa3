#include "packs/build/wg-build.h"

#include "base/wg-content-hash.h"
#include "base/wg-path.h"
#include "base/wg-sandbox.h"
#include "files/wg-file.h"
#include "image/dds/wg-dds-encode.h"
#include "packs/build/wg-build-plan.h"
#include "packs/build/wg-convert.h"
#include "packs/build/wg-manifest.h"
#include "packs/wg-original.h"
#include "packs/wg-pack-scan.h"
#include "unreal/textures/wg-animations.h"
#include "unreal/textures/wg-pack.h"

#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <stdlib.h>

/* Converting a file takes about this many times as long as planning it. */
#define WORK_A_FILE 20

typedef struct
{
  const WgBuild *build;
  const char *output;
  WgManifest *manifest;
  GPtrArray *plan;
  GPtrArray *results;
  GPtrArray *entries; /* for each file, what the manifest is to say of it, or NULL */
  gboolean in_side_files;
  WgProgress *progress;
  GError *error; /* set once, atomically */
} Run;

static void
built_file_free (gpointer data)
{
  g_autofree WgBuiltFile *file = data;

  g_free (file->message);
  g_free (file->place);
  g_free (file->object);
  g_free (file->file);
}

/* Returns the path without links, as far as it exists. */
static char *
dup_real_path (const char *path)
{
  g_autofree char *absolute = g_canonicalize_filename (path, NULL),
                  *parent = g_path_get_dirname (absolute), *name = g_path_get_basename (absolute);
  char *real = realpath (absolute, NULL);
  g_autofree char *real_parent =
      real == NULL && !g_str_equal (parent, absolute) ? dup_real_path (parent) : NULL;

  return real ?: g_build_filename (real_parent ?: parent, name, NULL);
}

gboolean
wg_build_check_output (
    WgGame *game, const char *folder, const char *path, gboolean overwrite, GError **error)
{
  g_return_val_if_fail (game != NULL && folder != NULL && path != NULL, FALSE);

  g_autoptr (GDir) dir = g_dir_open (path, 0, NULL);
  g_autofree char *display = wg_path_display (path), *output = dup_real_path (path),
                  *sources = dup_real_path (folder);
  g_autofree char *own = wg_pack_dup_default_folder (game),
                  *game_textures = own != NULL ? dup_real_path (own) : NULL;
  g_autofree char *root = own != NULL ? dup_real_path (wg_game_get_root (game)) : NULL,
                  *textures = g_build_filename (output, "Textures", NULL);

  if (own != NULL &&
      (g_str_equal (output, root) || wg_path_get_relative (game_textures, output) != NULL))
    return wg_fail (error, WG_ERROR_USAGE,
                    _ ("%s is in use by the game, and Waterglass never changes a game’s files. "
                       "Build the pack elsewhere, and copy it in."),
                    display);
  if (g_str_equal (output, sources) || wg_path_get_relative (textures, sources) != NULL)
    return wg_fail (error, WG_ERROR_USAGE,
                    _ ("%s holds the files to build from, and those are never changed. Choose "
                       "another folder for the pack."),
                    display);
  if (dir != NULL ? overwrite || g_dir_read_name (dir) == NULL || wg_manifest_exists (path)
                  : !g_file_test (path, G_FILE_TEST_EXISTS) && !g_str_equal (path, "-"))
    return TRUE;
  return wg_fail (
      error, WG_ERROR_EXISTS,
      _ ("%s is not empty. Choose a new or empty folder, or a pack that Waterglass built."),
      display);
}

static void
describe_entry (WgBuiltFile *result,
                const char *place,
                const WgManifestEntry *entry,
                const char *remark)
{
  /* Every picture gets mips, so that is no news. */
  WgMends told =
      entry->mended & ~(wg_pack_is_picture (entry->source) ? WG_MEND (WG_FINDING_MIPS) : 0);
  g_autofree char *display = wg_path_display (place),
                  *kinds = wg_mends_join (told, wg_finding_kind_get_label);
  g_autoptr (GString) message = g_string_new (NULL);

  result->place = g_strdup (place);
  result->encoded = entry->codec != WG_CODEC_PLAIN ? wg_dds_get_codec_name (entry->codec) : NULL;
  result->mended = entry->mended;
  if (result->is_unchanged)
    g_string_printf (message, _ ("%s is up to date."), display);
  else if (result->encoded != NULL)
    g_string_printf (message, _ ("Encoded as %s to %s."), result->encoded, display);
  else
    g_string_printf (message, _ ("Copied to %s."), display);
  if (told != 0 && !result->is_unchanged)
    g_string_append_printf (g_string_append_c (message, ' '), _ ("Mended: %s."), kinds);
  result->message = g_strjoin (" ", message->str, remark, NULL);
}

/* A verdict on the built file counts for its source, since only a new source can answer it. */
static char *
object_to_built_file (const Run *run, const WgPlannedFile *file, const WgManifestEntry *old)
{
  g_autofree char *note = NULL;

  if (file->name.role != WG_ROLE_PICTURE ||
      wg_reviews_get (run->build->reviews, old->hash, file->name.texture->name, &note) !=
          WG_VERDICT_REDO)
    return NULL;
  return g_strjoin (" ", _ ("It is marked to be redone."), note, NULL);
}

static gboolean
has_hash (const Run *run, const char *place, const char *hash)
{
  g_autofree char *path = g_build_filename (run->output, place, NULL),
                  *found = wg_pack_hash_file (path);

  return g_strcmp0 (found, hash) == 0;
}

static gboolean
has_main_file (const Run *run, const WgPlannedFile *file)
{
  g_autofree char *place = wg_pack_dup_relative_path (&file->name.texture->export),
                  *path = g_build_filename (run->output, "Textures", place, NULL);

  return g_file_test (path, G_FILE_TEST_EXISTS);
}

static void
make_file (Run *run, guint index, const WgConversion *conversion, WgManifestEntry *entry)
{
  const WgPlannedFile *file = run->plan->pdata[index];
  WgBuiltFile *result = run->results->pdata[index];
  g_autoptr (GError) error = NULL;
  g_autoptr (WgConverted) converted = wg_convert (conversion, &error);

  if (converted == NULL)
    {
      result->message = g_strdup (error->message);
      return;
    }
  if (!wg_output_folder_save (run->build->output, file->place, converted->bytes, &error))
    {
      if (g_atomic_pointer_compare_and_exchange (&run->error, NULL, error))
        error = NULL;
      return;
    }

  g_autofree char *hash = entry->hash = wg_content_hash_bytes (converted->bytes);
  entry->mended = converted->mended;
  entry->codec = converted->codec;
  run->entries->pdata[index] = hash != NULL ? wg_manifest_entry_copy (entry) : NULL;
  describe_entry (result, file->place, entry, converted->remark);
}

static void
build_file (Run *run, guint index)
{
  const WgBuild *build = run->build;
  const WgPlannedFile *file = run->plan->pdata[index];
  WgBuiltFile *result = run->results->pdata[index];
  const WgManifestEntry *old = wg_manifest_get (run->manifest, file->place);
  gboolean is_main = file->name.role == WG_ROLE_PICTURE,
           is_same_source = old != NULL && g_strcmp0 (old->source_hash, file->hash) == 0;
  g_autoptr (WgTexture) original =
      is_main ? wg_original_open (build->game, &file->name.texture->export, NULL) : NULL;
  WgManifestEntry entry = { file->path, file->hash,
                            .asked = !is_main                          ? 0
                                     : wg_pack_is_picture (file->path) ? build->picture_mends
                                                                       : build->dds_mends,
                            .added = is_same_source ? old->added : 0 };
  WgConversion conversion = { file->path,
                              original != NULL && original->palette_error == NULL ? original : NULL,
                              build->target, entry.asked | entry.added,
                              wg_conversion_choose_flags (build->target, file->flags_path) };
  g_autofree char *recipe = entry.recipe = wg_conversion_dup_recipe (&conversion);
  gboolean is_same = is_same_source && g_str_equal (old->recipe, recipe);

  if (!is_main && !has_main_file (run, file))
    result->message = g_strdup_printf (
        _ ("A side file is read only beside a replacement that is used, and %s has none. Add one."),
        file->name.texture->name);
  else if (is_same)
    result->message = object_to_built_file (run, file, old);
  if (result->message != NULL)
    return;

  result->is_unchanged = is_same && has_hash (run, file->place, old->hash);
  if (!result->is_unchanged)
    {
      make_file (run, index, &conversion, &entry);
      return;
    }
  entry.hash = old->hash;
  entry.mended = old->mended;
  entry.codec = old->codec;
  run->entries->pdata[index] = wg_manifest_entry_copy (&entry);
  describe_entry (result, file->place, &entry, NULL);
}

static void
build_numbered_file (guint index, gpointer data)
{
  Run *run = data;
  const WgPlannedFile *file = run->plan->pdata[index];

  if ((file->name.role != WG_ROLE_PICTURE) != run->in_side_files)
    return;
  if (file->objection == NULL && g_atomic_pointer_get (&run->error) == NULL)
    build_file (run, index);
  wg_progress_advance (run->progress, WORK_A_FILE);
}

/* What was built from a source that is now marked to be redone goes, unless it has been changed. */
static void
remove_redone_files (const Run *run)
{
  for (guint i = 0; i < run->plan->len; i++)
    {
      const WgPlannedFile *file = run->plan->pdata[i];
      const WgManifestEntry *entry =
          file->place != NULL ? wg_manifest_get (run->manifest, file->place) : NULL;

      if (entry == NULL || ((WgBuiltFile *) run->results->pdata[i])->place != NULL ||
          file->name.role != WG_ROLE_PICTURE || g_strcmp0 (entry->source_hash, file->hash) != 0)
        continue;

      g_autofree char *objection = object_to_built_file (run, file, entry),
                      *folder = wg_sandbox_dup_writable_path (run->output);
      g_autofree char *path = g_build_filename (folder, file->place, NULL);
      if ((file->verdict == WG_VERDICT_REDO || objection != NULL) &&
          has_hash (run, file->place, entry->hash))
        g_unlink (path);
    }
}

static void
record_results (Run *run)
{
  const GArray *kept = wg_output_folder_get_kept (run->build->output);
  g_autoptr (GHashTable) left_alone = g_hash_table_new (g_str_hash, g_str_equal);
  gboolean has_verdicts = FALSE;

  for (guint i = 0; i < kept->len; i++)
    g_hash_table_add (left_alone, g_array_index (kept, WgKeptFile, i).path);
  for (guint i = 0; i < run->plan->len; i++)
    {
      const WgPlannedFile *file = run->plan->pdata[i];
      WgBuiltFile *result = run->results->pdata[i];
      g_autoptr (WgManifestEntry) entry = run->entries->pdata[i];
      g_autofree char *path =
          entry != NULL ? g_build_filename (run->output, file->place, NULL) : NULL;

      if (entry != NULL && g_hash_table_contains (left_alone, path))
        {
          g_autofree char *place = result->place, *message = result->message,
                          *display = wg_path_display (place);

          *result = (WgBuiltFile){ result->file, result->object,
                                   .message = g_strdup_printf (
                                       _ ("%s has been changed since it was built, or is not "
                                          "Waterglass’s, so it is left as it is."),
                                       display) };
          continue;
        }
      if (entry != NULL)
        wg_manifest_set (run->manifest, file->place, entry);
      if (entry != NULL && file->verdict == WG_VERDICT_ACCEPT &&
          wg_reviews_get (run->build->reviews, entry->hash, result->object, NULL) ==
              WG_VERDICT_CHANGED)
        {
          wg_reviews_set_verdict (run->build->reviews,
                                  &(WgReviewKey){ entry->hash, result->object }, WG_VERDICT_ACCEPT);
          has_verdicts = TRUE;
        }
    }

  g_autoptr (GError) error = NULL;
  if (has_verdicts && !wg_reviews_save (run->build->reviews, &error))
    wg_problems_add (run->build->problems, WG_SEVERITY_WARNING, run->output, NULL, WG_NO_OFFSET,
                     "%s", error->message);
}

/* OpenHP1 takes an animation whole or not at all, which can be told only now. */
static void
remark_on_animations (const Run *run)
{
  g_autoptr (WgPack) pack = wg_pack_open (run->build->game, run->output, run->build->target);

  for (guint i = 0; i < run->plan->len && run->build->target == WG_TARGET_OPENHP1; i++)
    {
      const WgPlannedFile *file = run->plan->pdata[i];
      WgBuiltFile *result = run->results->pdata[i];

      if (result->place == NULL ||
          wg_animations_get_chains (run->build->game, &file->name.texture->export) == NULL)
        continue;

      g_autofree char *path = g_build_filename (run->output, result->place, NULL),
                      *start = result->message;
      g_autoptr (WgReplacement) judged = wg_pack_judge (pack, &file->name.texture->export, path);
      result->message = g_strjoin (
          " ", start, judged->status != WG_STATUS_REPLACES ? judged->message : NULL, NULL);
    }
}

static gboolean
build_files (Run *run, GCancellable *cancellable, GError **error)
{
  g_autoptr (WgManifest) manifest = run->manifest = wg_manifest_open (run->output, error);
  g_autoptr (GPtrArray) entries = run->entries = g_ptr_array_new ();

  /* Saving it first marks the folder as ours, even if this run is killed. */
  if (manifest == NULL || !wg_manifest_save (manifest, error))
    return FALSE;
  g_ptr_array_set_size (entries, (int) run->plan->len);
  for (run->in_side_files = FALSE; run->in_side_files <= TRUE; run->in_side_files++)
    wg_parallel_for (run->plan->len, build_numbered_file, run, NULL, cancellable);
  record_results (run);
  if (run->error != NULL)
    {
      wg_manifest_save (manifest, NULL);
      g_propagate_error (error, run->error);
      return FALSE;
    }
  if (!wg_manifest_save (manifest, error) ||
      g_cancellable_set_error_if_cancelled (cancellable, error))
    return FALSE;
  remove_redone_files (run);
  remark_on_animations (run);
  return TRUE;
}

/* A pack may lie inside the folder that it is built from. */
static void
drop_own_output (GPtrArray *paths, const char *folder, const char *output)
{
  g_autofree char *real_folder = dup_real_path (folder), *real_output = dup_real_path (output);
  const char *inside = wg_path_get_relative (real_folder, real_output);

  for (guint i = paths->len; inside != NULL && i-- > 0;)
    if (wg_path_get_relative (inside, paths->pdata[i]) != NULL)
      g_ptr_array_remove_index (paths, i);
}

GPtrArray *
wg_build_run (const WgBuild *build, WgProgress *progress, GCancellable *cancellable, GError **error)
{
  g_return_val_if_fail (build != NULL && build->target != WG_TARGET_PACKAGES, NULL);

  g_autofree char *folder = g_canonicalize_filename (build->folder, NULL);
  g_autoptr (GPtrArray) paths = wg_pack_scan (folder, build->problems, cancellable, error);
  Run run = { build, wg_output_folder_get_path (build->output), .progress = progress };
  gboolean has_work = wg_manifest_exists (run.output);

  if (paths == NULL)
    return NULL;
  drop_own_output (paths, folder, run.output);
  wg_progress_expect (progress, (int) paths->len * WORK_A_FILE);

  g_autoptr (WgCatalogue) catalogue = wg_catalogue_new (build->game, build->problems, cancellable);
  if (wg_catalogue_get_entries (catalogue)->len == 0 && !g_cancellable_is_cancelled (cancellable))
    {
      wg_fail (error, WG_ERROR_USAGE,
               _ ("There are no Unreal textures here. Choose the folder that holds the game’s "
                  "System and Textures."));
      return NULL;
    }

  WgPlanner planner = { build->game,           catalogue,     folder, build->target,
                        build->dds_mends != 0, build->reviews };
  g_autoptr (GPtrArray) plan = run.plan = wg_build_plan (&planner, paths, progress, cancellable);
  g_autoptr (GPtrArray) results = run.results = g_ptr_array_new_with_free_func (built_file_free);
  for (guint i = 0; i < plan->len; i++)
    {
      const WgPlannedFile *file = plan->pdata[i];
      WgBuiltFile result = { g_strdup (file->file),
                             file->name.texture != NULL ? g_strdup (file->name.texture->name)
                                                        : NULL,
                             .message = g_strdup (file->objection) };

      g_ptr_array_add (results, g_memdup2 (&result, sizeof result));
      has_work |= file->objection == NULL;
    }
  if (g_cancellable_set_error_if_cancelled (cancellable, error) ||
      (has_work && !build_files (&run, cancellable, error)))
    return NULL;
  return g_steal_pointer (&results);
}

char *
wg_build_summarise (const GPtrArray *files)
{
  g_return_val_if_fail (files != NULL, NULL);

  guint built = 0, unchanged = 0;

  for (guint i = 0; i < files->len; i++)
    {
      const WgBuiltFile *file = files->pdata[i];

      built += file->place != NULL && !file->is_unchanged;
      unchanged += file->is_unchanged;
    }
  if (files->len == 0)
    return g_strdup (_ ("There are no pictures or DDS files in the folder, so nothing was built."));
  return g_strdup_printf (_ ("Built: %u. Up to date: %u. Left out: %u."), built, unchanged,
                          files->len - built - unchanged);
}
