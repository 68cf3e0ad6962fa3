#include "unreal/water/wg-sim-against.h"

#include "base/wg-limits.h"
#include "base/wg-path.h"
#include "files/wg-file.h"
#include "image/png/wg-png.h"
#include "unreal/water/wg-state-file.h"

#include <glib/gi18n.h>
#include <inttypes.h>

/* A state comes first, since it can show a cause where a picture shows only the effect. */
static const char *const extensions[] = { "json", "raw", "png" };
enum
{
  STATE,
  RAW,
  PNG
};

typedef struct
{
  guint step;
  int form;
  const char *name;
} StepFile;

static WgImage *
read_raw (WgSource *source, const WgImage *ours, GError **error)
{
  g_autoptr (WgImage) theirs = wg_image_new_indexed (ours->width, ours->height, ours->palette);
  gsize size = wg_image_count_texels (ours);

  if (ours->indices == NULL)
    wg_fail (error, WG_ERROR_USAGE, _ ("This frame has no indices. Compare it with a PNG."));
  else if (wg_source_get_size (source) != size)
    wg_fail (
        error, WG_ERROR_USAGE,
        _ ("It has %" PRIu64
           " bytes, but %d × %d indices take %zu. Write one byte for each pixel and nothing else."),
        wg_source_get_size (source), ours->width, ours->height, size);
  else if (wg_source_read (source, 0, size, theirs->indices, error))
    return g_steal_pointer (&theirs);
  return NULL;
}

/* A paletted or grey PNG may hold our indices under other colours, or our colours under other
 * indices. It is taken in whichever way fits better. */
static WgImage *
read_png (WgSource *source, const WgImage *ours, gboolean *in_colour, GError **error)
{
  g_autoptr (WgPng) png = wg_png_read (source, NULL, NULL, error);

  if (png == NULL)
    return NULL;
  if (png->width != ours->width || png->height != ours->height)
    {
      wg_fail (error, WG_ERROR_USAGE,
               _ ("It is %d × %d, but the texture is %d × %d. Save frames unscaled."), png->width,
               png->height, ours->width, ours->height);
      return NULL;
    }

  g_autoptr (WgImage) theirs = wg_png_decode (png, error);
  *in_colour = TRUE;
  if (theirs == NULL || ours->indices == NULL ||
      (theirs->indices == NULL && png->colour_type != WG_PNG_GREY))
    return g_steal_pointer (&theirs);

  g_autoptr (WgImage) indexed = wg_image_new_indexed (ours->width, ours->height, ours->palette);
  for (gsize i = 0; i < wg_image_count_texels (ours); i++)
    indexed->indices[i] =
        theirs->indices != NULL ? theirs->indices[i] : WG_RED (theirs->colours[i]);

  /* Under our own palette a wrong index is wrong even if its colour is the same. */
  *in_colour = wg_difference_count_texels (indexed, theirs, TRUE) > 0 &&
               wg_difference_count_texels (ours, theirs, TRUE) <
                   wg_difference_count_texels (ours, indexed, FALSE);
  return wg_image_ref (*in_colour ? theirs : indexed);
}

static gboolean
compare_file (const WgSimState *ours,
              const char *path,
              int form,
              WgDifference *found,
              gboolean *differs,
              GError **error)
{
  if (form == STATE)
    {
      g_autoptr (WgSimState) state = wg_state_file_load (ours, path, error);

      *differs = state != NULL && wg_difference_find_in_state (found, ours, state);
      return state != NULL;
    }

  g_autoptr (WgSource) source = wg_file_open (path, error);
  if (source == NULL)
    return FALSE;

  gboolean in_colour = FALSE;
  g_autoptr (WgImage) picture = wg_sim_dup_picture (ours->textures[0]);
  g_autoptr (WgImage) theirs = form == RAW ? read_raw (source, picture, error)
                                           : read_png (source, picture, &in_colour, error);

  if (theirs == NULL)
    g_prefix_error (error, "%s: ", wg_source_get_name (source));
  *differs = theirs != NULL && wg_difference_find_in_picture (found, picture, theirs, in_colour);
  return theirs != NULL;
}

static int
compare_step_files (gconstpointer a, gconstpointer b)
{
  const StepFile *one = a, *other = b;

  return one->step != other->step ? (int) one->step - (int) other->step : one->form - other->form;
}

static GArray *
list_step_files (const GPtrArray *entries, guint first_step)
{
  GArray *files = g_array_new (FALSE, FALSE, sizeof (StepFile));

  for (guint i = 0; i < entries->len; i++)
    {
      const WgFolderEntry *entry = entries->pdata[i];
      g_autofree char *stem = wg_path_dup_stem (entry->name);
      guint64 step;

      if (entry->is_folder ||
          !g_ascii_string_to_unsigned (stem, 10, first_step, WG_MAX_SIM_STEP, &step, NULL))
        continue;
      for (int form = STATE; form <= PNG; form++)
        if (g_ascii_strcasecmp (wg_path_get_extension (entry->name), extensions[form]) == 0)
          g_array_append_vals (files, &(StepFile){ step, form, entry->name }, 1);
    }
  g_array_sort (files, compare_step_files);
  return files;
}

WgSimComparison *
wg_sim_compare_against (WgTimeline *timeline,
                        const char *folder,
                        WgProgress *progress,
                        GCancellable *cancellable,
                        GError **error)
{
  g_autoptr (GPtrArray) entries = wg_file_list (folder, error);

  if (entries == NULL)
    return NULL;

  guint first_step = wg_timeline_get_first_step (timeline);
  g_autoptr (GArray) files = list_step_files (entries, first_step);
  g_autoptr (WgSimComparison) comparison = g_new0 (WgSimComparison, 1);

  if (files->len == 0)
    {
      g_autofree char *shown = wg_path_display (folder);

      wg_fail (error, WG_ERROR_USAGE,
               _ ("%s has nothing to compare from step %u on. Name each file for its step, as in "
                  "48.raw, 48.png or 48.json."),
               shown, first_step);
      return NULL;
    }
  wg_progress_expect (progress, files->len);
  for (guint i = 0; i < files->len && comparison->first == NULL; i++)
    {
      const StepFile *file = &g_array_index (files, StepFile, i);
      g_autofree char *path = g_build_filename (folder, file->name, NULL);
      WgDifference found = { .step = file->step };
      gboolean differs;

      wg_timeline_seek (timeline, file->step, NULL, cancellable);
      if (g_cancellable_set_error_if_cancelled (cancellable, error) ||
          !compare_file (wg_timeline_get_state (timeline), path, file->form, &found, &differs,
                         error))
        return NULL;
      comparison->n_files++;
      comparison->last_step = file->step;
      if (differs)
        {
          found.path = g_steal_pointer (&path);
          comparison->first = g_memdup2 (&found, sizeof found);
        }
      wg_progress_advance (progress, 1);
    }
  return g_steal_pointer (&comparison);
}

void
wg_sim_comparison_free (WgSimComparison *comparison)
{
  g_return_if_fail (comparison != NULL);

  g_clear_pointer (&comparison->first, wg_difference_free);
  g_free (comparison);
}

char *
wg_sim_comparison_describe (const WgSimComparison *comparison)
{
  g_return_val_if_fail (comparison != NULL, NULL);

  const WgDifference *found = comparison->first;

  if (found == NULL)
    return g_strdup_printf (ngettext ("No difference in %u file, up to step %u.",
                                      "No difference in %u files, up to step %u.",
                                      comparison->n_files),
                            comparison->n_files, comparison->last_step);
  return wg_difference_describe (found);
}
