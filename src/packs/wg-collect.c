#include "packs/wg-collect.h"

#include "base/output/wg-output.h"
#include "base/wg-content-hash.h"
#include "base/wg-path.h"
#include "files/wg-file.h"
#include "packs/wg-catalogue.h"
#include "packs/wg-pack-scan.h"
#include "unreal/textures/wg-pack.h"

#include <glib/gi18n.h>

typedef struct
{
  WgCollected *result;
  const WgCatalogueEntry *texture; /* NULL unless it is fit to copy */
  gsize suffix_length;
  gboolean accepted;
} Candidate;

typedef struct
{
  const char *folder;
  const WgCatalogue *catalogue;
  WgReviews *reviews;
  Candidate *candidates;
} Collection;

static void
collected_free (gpointer data)
{
  WgCollected *collected = data;

  g_free (collected->message);
  g_free (collected->object);
  g_free (collected->file);
  g_free (collected);
}

static void
consider (guint index, gpointer data)
{
  const Collection *collection = data;
  Candidate *candidate = &collection->candidates[index];
  WgCollected *result = candidate->result;
  const WgCatalogueEntry *texture =
      wg_catalogue_recognise (collection->catalogue, result->file, &candidate->suffix_length);
  g_autofree char *path = g_build_filename (collection->folder, result->file, NULL);
  g_autofree char *place = texture != NULL ? wg_pack_dup_relative_path (&texture->export) : NULL;

  if (place == NULL)
    {
      result->message = g_strdup (_ ("Its name is that of no texture. Name it "
                                     "Package.Group.Name.dds, as a flat export does."));
      return;
    }

  g_autoptr (WgReplacement) replacement = wg_replacement_open (path);
  g_autofree char *hash =
      replacement->texture != NULL ? wg_content_hash (replacement->texture->source, NULL) : NULL;
  WgVerdict verdict = wg_reviews_get (collection->reviews, hash, texture->name, NULL);
  result->object = g_strdup (texture->name);
  candidate->accepted = verdict == WG_VERDICT_ACCEPT;
  if (candidate->suffix_length > 0 && wg_pack_is_side_file (result->file))
    result->message = g_strdup (_ ("It is an extra layer, not a replacement."));
  else if (replacement->status == WG_STATUS_REJECTED)
    result->message = g_strdup (replacement->message);
  else if (verdict == WG_VERDICT_REDO)
    result->message = g_strdup (_ ("It is marked to be redone."));
  else
    candidate->texture = texture;
}

/* Of several files for one texture: one that was accepted, then the one with the shortest suffix.
 */
static gboolean
is_better (const Candidate *a, const Candidate *b)
{
  return a->accepted != b->accepted ? a->accepted : a->suffix_length < b->suffix_length;
}

static gboolean
copy (const Candidate *candidate, const char *folder, const char *output, GError **error)
{
  WgCollected *result = candidate->result;
  g_autofree char *place = wg_pack_dup_relative_path (&candidate->texture->export);
  g_autofree char *from = g_build_filename (folder, result->file, NULL),
                  *to = g_build_filename (output, "Textures", place, NULL);
  g_autoptr (GError) unreadable = NULL;
  g_autoptr (WgSource) source = wg_file_open (from, &unreadable);
  WgLocation whole = source != NULL ? wg_source_get_whole (source) : (WgLocation){ NULL };
  g_autoptr (GBytes) bytes = source != NULL ? wg_location_read (&whole, &unreadable) : NULL;

  result->copied = bytes != NULL;
  result->message = bytes != NULL ? g_strdup_printf (_ ("Copied to Textures/%s."), place)
                                  : g_strdup (unreadable->message);
  return bytes == NULL || wg_output_save (to, bytes, error);
}

static gboolean
check_output (const char *output, GError **error)
{
  g_autoptr (GDir) dir = g_dir_open (output, 0, NULL);
  g_autofree char *display = wg_path_display (output);

  if (dir != NULL ? g_dir_read_name (dir) == NULL
                  : !g_file_test (output, G_FILE_TEST_EXISTS) && !g_str_equal (output, "-"))
    return TRUE;
  return wg_fail (error, WG_ERROR_USAGE,
                  _ ("%s is in use. Choose a new or empty folder, so that nothing is overwritten."),
                  display);
}

GPtrArray *
wg_collect (WgGame *game,
            const char *folder,
            const char *output,
            WgReviews *reviews,
            WgProblems *problems,
            WgProgress *progress,
            GCancellable *cancellable,
            GError **error)
{
  g_autoptr (GPtrArray) paths =
      check_output (output, error) ? wg_pack_scan (folder, problems, cancellable, error) : NULL;

  if (paths == NULL)
    return NULL;

  g_autoptr (WgCatalogue) catalogue = wg_catalogue_new (game, problems, cancellable);
  g_autoptr (GPtrArray) results = g_ptr_array_new_with_free_func (collected_free);
  g_autoptr (GHashTable) best = g_hash_table_new (NULL, NULL);
  g_autofree Candidate *candidates = g_new0 (Candidate, paths->len + 1);
  for (guint i = 0; i < paths->len; i++)
    {
      g_ptr_array_add (results, candidates[i].result = g_new0 (WgCollected, 1));
      candidates[i].result->file = g_strdup (paths->pdata[i]);
    }
  /* Each file counts twice: once judged, once copied. */
  wg_progress_expect (progress, paths->len);
  wg_parallel_for (paths->len, consider, &(Collection){ folder, catalogue, reviews, candidates },
                   progress, cancellable);

  for (Candidate *candidate = candidates; candidate < candidates + paths->len; candidate++)
    if (candidate->texture != NULL &&
        (!g_hash_table_contains (best, candidate->texture) ||
         is_better (candidate, g_hash_table_lookup (best, candidate->texture))))
      g_hash_table_insert (best, (gpointer) candidate->texture, candidate);
  for (Candidate *candidate = candidates; candidate < candidates + paths->len; candidate++)
    {
      const Candidate *winner = g_hash_table_lookup (best, candidate->texture);
      g_autofree char *other = winner != NULL ? wg_path_display (winner->result->file) : NULL;

      if (g_cancellable_set_error_if_cancelled (cancellable, error) ||
          (winner == candidate && !copy (candidate, folder, output, error)))
        return NULL;
      if (winner != NULL && winner != candidate)
        candidate->result->message =
            g_strdup_printf (_ ("%s is for the same texture, and was taken instead."), other);
      wg_progress_advance (progress, 1);
    }
  return g_steal_pointer (&results);
}
