#include "packs/build/wg-build-plan.h"

#include "base/wg-path.h"
#include "packs/wg-pack-scan.h"
#include "unreal/package/wg-ue-object.h"
#include "unreal/textures/wg-pack.h"

#include <glib/gi18n.h>

typedef struct
{
  const WgPlanner *planner;
  GPtrArray *files;
} Plan;

static void
planned_file_free (gpointer data)
{
  g_autofree WgPlannedFile *file = data;

  g_free (file->objection);
  g_free (file->hash);
  g_free (file->place);
  g_free (file->path);
  g_free (file->file);
}

static char *
object_to_name (const WgPlanner *planner, const WgPlannedFile *file)
{
  const WgCatalogueEntry *guess =
      file->name.texture == NULL ? wg_catalogue_guess (planner->catalogue, file->file) : NULL;

  if (guess != NULL)
    return g_strdup_printf (
        _ ("Its name matches no texture. If it is for %s, start its name with that."), guess->name);
  if (file->name.texture == NULL)
    return g_strdup (_ ("Its name matches no texture. Name it Package.Group.Name, as a flat "
                        "export does, with any suffix."));
  if (file->name.role == WG_ROLE_OTHER_MAP)
    return g_strdup (
        wg_target_reads (planner->target, WG_ROLE_BUMP)
            ? _ ("Its suffix says that it is an extra layer, such as a normal map, and not the "
                 "picture. To carry a normal or height map, end its name in .bump or .height.")
            : _ ("Its suffix says that it is an extra layer, such as a normal map, and not the "
                 "picture."));
  if (!wg_target_reads (planner->target, file->name.role))
    return g_strdup_printf (_ ("It is a side file or an extra layer, which %s will not read."),
                            wg_target_get_label (planner->target));
  return wg_pack_object_to_texture (planner->target, &file->name.texture->export);
}

static char *
object_to_content (const WgPlanner *planner, WgPlannedFile *file)
{
  g_autoptr (WgReplacement) dds = wg_path_has_extension (file->path, "dds")
                                      ? wg_replacement_open (file->path, planner->target)
                                      : NULL;
  g_autofree char *note = NULL;

  if (dds != NULL && dds->status == WG_STATUS_REJECTED &&
      (dds->texture == NULL || !planner->encodes_refused))
    return g_steal_pointer (&dds->message);
  file->hash = wg_pack_hash_file (file->path);
  if (file->name.role == WG_ROLE_PICTURE)
    file->verdict = wg_reviews_get (planner->reviews, file->hash, file->name.texture->name, &note);
  return file->verdict == WG_VERDICT_REDO
             ? g_strjoin (" ", _ ("It is marked to be redone."), note, NULL)
             : NULL;
}

static void
consider (guint index, gpointer data)
{
  const Plan *plan = data;
  WgPlannedFile *file = plan->files->pdata[index];

  file->name = wg_file_name_read (plan->planner->catalogue, plan->planner->folder, file->file);
  file->objection = object_to_name (plan->planner, file);
  if (file->objection != NULL)
    return;

  g_autofree char *place = wg_pack_dup_place (&file->name.texture->export, file->name.role);
  file->place = g_build_filename ("Textures", place, NULL);
  file->objection = object_to_content (plan->planner, file);
}

/* This opens the file, so it is asked only of rivals. Returns 0 for one that cannot be opened. */
static int
rate_size (const WgPlannedFile *file)
{
  const WgExport *export = &file->name.texture->export;
  g_autoptr (WgTexture) texture = wg_pack_open_picture (file->path, NULL);
  g_autoptr (WgUeObject) object = wg_ue_object_read (export->package, export->reference, NULL);

  return texture == NULL                                                              ? 0
         : texture->width > wg_ue_properties_get_int (object->properties, "USize", 0) ? 2
                                                                                      : 1;
}

/* An exported original often lies beside its enlargement, and has the shorter name. */
static gboolean
is_better (const WgPlannedFile *a, const WgPlannedFile *b)
{
  int order = (a->verdict == WG_VERDICT_ACCEPT) - (b->verdict == WG_VERDICT_ACCEPT);

  order = order ?: rate_size (a) - rate_size (b);
  order = order ?: (int) b->name.suffix_length - (int) a->name.suffix_length;
  return (order ?: wg_pack_is_picture (b->path) - wg_pack_is_picture (a->path)) > 0;
}

/* Returns the file that is taken for each place. */
static GHashTable *
choose_among_rivals (const GPtrArray *files)
{
  GHashTable *best = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint i = 0; i < files->len; i++)
    {
      WgPlannedFile *file = files->pdata[i];

      if (file->objection == NULL && (!g_hash_table_contains (best, file->place) ||
                                      is_better (file, g_hash_table_lookup (best, file->place))))
        g_hash_table_insert (best, file->place, file);
    }
  for (guint i = 0; i < files->len; i++)
    {
      WgPlannedFile *file = files->pdata[i];
      const WgPlannedFile *winner =
          file->objection == NULL ? g_hash_table_lookup (best, file->place) : file;
      g_autofree char *other = wg_path_display (winner->file);

      if (winner != file)
        file->objection =
            g_strdup_printf (_ ("%s is for the same texture, and was taken instead."), other);
    }
  return best;
}

static void
link_flags_files (const GPtrArray *files, GHashTable *best)
{
  for (guint i = 0; i < files->len; i++)
    {
      WgPlannedFile *file = files->pdata[i];
      g_autofree char *place =
          file->objection == NULL ? g_strconcat (file->place, ".flags", NULL) : NULL;
      const WgPlannedFile *flags = place != NULL ? g_hash_table_lookup (best, place) : NULL;

      file->flags_path = flags != NULL ? flags->path : NULL;
    }
}

GPtrArray *
wg_build_plan (const WgPlanner *planner,
               const GPtrArray *paths,
               WgProgress *progress,
               GCancellable *cancellable)
{
  g_return_val_if_fail (planner != NULL && paths != NULL, NULL);

  GPtrArray *files = g_ptr_array_new_with_free_func (planned_file_free);

  for (guint i = 0; i < paths->len; i++)
    g_ptr_array_add (files, g_memdup2 (&(WgPlannedFile){ g_strdup (paths->pdata[i]),
                                                         g_build_filename (planner->folder,
                                                                           paths->pdata[i], NULL) },
                                       sizeof (WgPlannedFile)));
  wg_parallel_for (files->len, consider, &(Plan){ planner, files }, progress, cancellable);
  if (g_cancellable_is_cancelled (cancellable))
    g_ptr_array_set_size (files, 0);

  g_autoptr (GHashTable) best = choose_among_rivals (files);
  link_flags_files (files, best);
  return files;
}
