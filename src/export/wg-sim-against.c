#include "export/wg-sim-against.h"

#include "base/wg-limits.h"
#include "base/wg-path.h"
#include "export/wg-state-file.h"
#include "formats/png/wg-png.h"

#include <glib/gi18n.h>
#include <inttypes.h>
#include <math.h>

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

const char *
wg_state_part_get_name (WgStatePart part)
{
  static const char *const names[] = { "random", "drops", "field", "pixels" };

  return names[part];
}

static gboolean
differ_in_number (
    WgDifference *found, WgStatePart part, const char *member, double ours, double theirs)
{
  found->part = part;
  found->member = member;
  found->x = found->y = WG_SIM_NONE;
  found->expected = ours;
  found->actual = theirs;
  return ours != theirs;
}

static gboolean
differ_in_bytes (WgDifference *found,
                 WgStatePart part,
                 const char *member,
                 const guint8 *ours,
                 const guint8 *theirs,
                 gsize size,
                 int stride)
{
  for (gsize i = 0; i < size; i++)
    if (ours[i] != theirs[i])
      {
        differ_in_number (found, part, member, ours[i], theirs[i]);
        found->x = i % stride;
        found->y = i / stride;
        return TRUE;
      }
  return FALSE;
}

static gboolean
texel_differs (const WgImage *ours, const WgImage *theirs, int x, int y, gboolean in_colour)
{
  if (in_colour)
    return ((wg_image_get_colour (ours, x, y) ^ wg_image_get_colour (theirs, x, y)) & ~WG_OPAQUE) !=
           0;
  return ours->indices[y * ours->width + x] != theirs->indices[y * ours->width + x];
}

static guint
count_differing (const WgImage *ours, const WgImage *theirs, gboolean in_colour)
{
  guint count = 0;

  for (int y = 0; y < ours->height; y++)
    for (int x = 0; x < ours->width; x++)
      count += texel_differs (ours, theirs, x, y, in_colour);
  return count;
}

static void
show_images (WgDifference *found, WgImage *ours, WgImage *theirs)
{
  found->ours = wg_image_ref (ours);
  found->theirs = wg_image_ref (theirs);
  found->mask = wg_image_new_rgba (ours->width, ours->height);
  for (int y = 0; y < ours->height; y++)
    for (int x = 0; x < ours->width; x++)
      {
        gboolean differs = texel_differs (ours, theirs, x, y, found->in_colour);
        WgColour dim = (wg_image_get_colour (ours, x, y) >> 2 & 0x3F3F3F) | WG_OPAQUE;

        found->mask->colours[y * ours->width + x] = differs ? WG_RGB (255, 64, 192) : dim;
        if (differs && found->n_differing++ == 0)
          {
            found->stage_x = x;
            found->stage_y = y;
          }
      }
}

static double
find_index (const WgImage *ours, const WgImage *image, int x, int y, gboolean in_colour)
{
  if (ours->indices != NULL && (image == ours || !in_colour))
    return image->indices[y * image->width + x];
  for (int i = 0; ours->indices != NULL && i < WG_PALETTE_SIZE; i++)
    if (((ours->palette[i] ^ wg_image_get_colour (image, x, y)) & ~WG_OPAQUE) == 0)
      return i;
  return NAN;
}

static gboolean
differ_in_picture (WgDifference *found, WgImage *ours, WgImage *theirs, gboolean in_colour)
{
  if (count_differing (ours, theirs, in_colour) == 0)
    return FALSE;
  found->in_colour = in_colour;
  found->stage = WG_STAGE_RESULT;
  show_images (found, ours, theirs);

  int x = found->stage_x, y = found->stage_y;
  differ_in_number (found, WG_PART_PIXELS, "pixels", find_index (ours, ours, x, y, in_colour),
                    find_index (ours, theirs, x, y, in_colour));
  found->x = x;
  found->y = y;
  return TRUE;
}

static gboolean
differ_in_field (WgDifference *found, const WgSimState *ours, const WgSimState *theirs)
{
  const WgSim *a = ours->textures[0], *b = theirs->textures[0];

  if (a->field == NULL || !differ_in_bytes (found, WG_PART_FIELD, "field", a->field, b->field,
                                            wg_sim_count_pixels (a) / 2, a->width))
    return FALSE;

  g_autoptr (WgSimFrame) our_frame = wg_sim_frame_new (ours, &(WgSimTrace){ 0 });
  g_autoptr (WgSimFrame) their_frame = wg_sim_frame_new (theirs, &(WgSimTrace){ 0 });
  WgStage plane = found->x < a->width / 2 ? WG_STAGE_PLANE_A : WG_STAGE_PLANE_B;

  if (wg_sim_frame_has_stage (our_frame, plane))
    {
      found->stage = plane;
      show_images (found, wg_sim_frame_get_image (our_frame, plane, FALSE),
                   wg_sim_frame_get_image (their_frame, plane, FALSE));
    }
  return TRUE;
}

static gboolean
differ_in_motion (WgDifference *found, const WgSim *a, const WgSim *b)
{
  for (int i = 0; i < WG_SIM_N_PROPERTIES; i++)
    {
      const WgSimPropertyInfo *info = wg_sim_property_get_info (i);

      if (info->use == WG_SIM_USE_MOTION &&
          differ_in_number (found, WG_PART_FIELD, info->name, a->properties[i], b->properties[i]))
        return TRUE;
    }
  return differ_in_number (found, WG_PART_FIELD, "last_u", a->last_u, b->last_u) ||
         differ_in_number (found, WG_PART_FIELD, "last_v", a->last_v, b->last_v) ||
         differ_in_number (found, WG_PART_FIELD, "force", a->force, b->force) ||
         differ_in_number (found, WG_PART_FIELD, "frame", a->film_index, b->film_index);
}

/* Dead slots are left out: they never reach the picture. */
static gboolean
differ_in_state (WgDifference *found, const WgSimState *ours, const WgSimState *theirs)
{
  const WgSim *a = ours->textures[0], *b = theirs->textures[0];
  gboolean is_fire = a->kind == WG_SIM_FIRE;
  g_autoptr (WgImage) our_picture = wg_sim_dup_picture (a);
  g_autoptr (WgImage) their_picture = wg_sim_dup_picture (b);

  return differ_in_bytes (found, WG_PART_RANDOM, "random", ours->random.table, theirs->random.table,
                          WG_RANDOM_SIZE, WG_RANDOM_SIZE) ||
         differ_in_number (found, WG_PART_RANDOM, "random_pos", ours->random.position,
                           theirs->random.position) ||
         differ_in_number (found, WG_PART_DROPS, "phase", a->phase, b->phase) ||
         differ_in_bytes (found, WG_PART_DROPS, is_fire ? "slots" : "drops",
                          (const guint8 *) a->slots, (const guint8 *) b->slots,
                          MIN (a->n_live, b->n_live) * sizeof (WgSlot), sizeof (WgSlot)) ||
         differ_in_number (found, WG_PART_DROPS, is_fire ? "num_sparks" : "drops", a->n_live,
                           b->n_live) ||
         differ_in_number (found, WG_PART_DROPS, "star_status", a->stars, b->stars) ||
         differ_in_number (found, WG_PART_FIELD, "parity", a->parity, b->parity) ||
         differ_in_field (found, ours, theirs) || differ_in_motion (found, a, b) ||
         (a->pixels != NULL && differ_in_picture (found, our_picture, their_picture, FALSE));
}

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
  *in_colour = count_differing (indexed, theirs, TRUE) > 0 &&
               count_differing (ours, theirs, TRUE) < count_differing (ours, indexed, FALSE);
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

      *differs = state != NULL && differ_in_state (found, ours, state);
      return state != NULL;
    }

  g_autoptr (WgSource) source = wg_source_open (path, error);
  if (source == NULL)
    return FALSE;

  gboolean in_colour = FALSE;
  g_autoptr (WgImage) picture = wg_sim_dup_picture (ours->textures[0]);
  g_autoptr (WgImage) theirs = form == RAW ? read_raw (source, picture, error)
                                           : read_png (source, picture, &in_colour, error);

  if (theirs == NULL)
    g_prefix_error (error, "%s: ", wg_source_get_name (source));
  *differs = theirs != NULL && differ_in_picture (found, picture, theirs, in_colour);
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

WgComparison *
wg_sim_compare_against (WgTimeline *timeline,
                        const char *folder,
                        WgProgress *progress,
                        GCancellable *cancellable,
                        GError **error)
{
  g_autoptr (GPtrArray) entries = wg_path_list (folder, error);

  if (entries == NULL)
    return NULL;

  guint first_step = wg_timeline_get_first_step (timeline);
  g_autoptr (GArray) files = list_step_files (entries, first_step);
  g_autoptr (WgComparison) comparison = g_new0 (WgComparison, 1);

  if (files->len == 0)
    {
      g_autofree char *shown = wg_path_display (folder);

      wg_fail (error, WG_ERROR_USAGE,
               _ ("%s has nothing to compare from step %u on. Name each file for its step, as in "
                  "48.raw, 48.png or 48.json."),
               shown, first_step);
      return NULL;
    }
  if (progress != NULL)
    g_atomic_int_add (&progress->total, files->len);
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
      if (progress != NULL)
        g_atomic_int_inc (&progress->done);
    }
  return g_steal_pointer (&comparison);
}

void
wg_comparison_free (WgComparison *comparison)
{
  WgDifference *first = comparison->first;

  if (first != NULL)
    {
      g_free (first->path);
      g_clear_pointer (&first->ours, wg_image_unref);
      g_clear_pointer (&first->theirs, wg_image_unref);
      g_clear_pointer (&first->mask, wg_image_unref);
    }
  g_free (first);
  g_free (comparison);
}

static char *
describe_place (const WgDifference *found)
{
  if (found->ours != NULL && wg_stage_is_plane (found->stage))
    return g_strdup_printf (_ ("cell (%d, %d) of plane %c"), found->stage_x, found->stage_y,
                            found->stage == WG_STAGE_PLANE_A ? 'A' : 'B');
  if (found->part == WG_PART_PIXELS)
    return g_strdup_printf (_ ("pixel (%d, %d)"), found->x, found->y);
  if (found->x == WG_SIM_NONE)
    return g_strdup_printf (
        g_str_equal (found->member, "drops") ? _ ("the length of “%s”") : "“%s”", found->member);
  if (found->part == WG_PART_DROPS)
    return g_strdup_printf (_ ("byte %d of slot %d"), found->x, found->y);
  return g_strdup_printf (_ ("byte %d of “%s”"), found->x, found->member);
}

static char *
describe_value (const WgDifference *found, const WgImage *image, double value)
{
  if (!found->in_colour)
    return g_strdup_printf ("%.10g", value);

  WgColour colour = wg_image_get_colour (image, found->x, found->y);
  return g_strdup_printf ("#%02X%02X%02X", WG_RED (colour), WG_GREEN (colour), WG_BLUE (colour));
}

char *
wg_comparison_describe (const WgComparison *comparison)
{
  const WgDifference *found = comparison->first;

  if (found == NULL)
    return g_strdup_printf (ngettext ("No difference in %u file, up to step %u.",
                                      "No difference in %u files, up to step %u.",
                                      comparison->n_files),
                            comparison->n_files, comparison->last_step);

  g_autofree char *name = wg_path_display_name (found->path);
  g_autofree char *place = describe_place (found);
  g_autofree char *expected = describe_value (found, found->ours, found->expected);
  g_autofree char *actual = describe_value (found, found->theirs, found->actual);

  /* Translators: as in "Step 3 differs first at pixel (4, 0): we have 17, and 3.raw has 18." */
  return g_strdup_printf (_ ("Step %u differs first at %s: we have %s, and %s has %s."),
                          found->step, place, expected, name, actual);
}
