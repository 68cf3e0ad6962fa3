#include "unreal/levels/wg-unreal-materials.h"

#include "base/wg-limits.h"
#include "base/wg-text.h"
#include "image/wg-mip-chain.h"
#include "unreal/levels/wg-material-pictures.h"
#include "unreal/levels/wg-resolved-material.h"
#include "unreal/package/wg-ue-object.h"
#include "unreal/textures/wg-unreal-timeline.h"

#include <glib/gi18n.h>
#include <math.h>

#define PLACEHOLDER_SIZE 256

/* A timeline steps all its textures together, so there is one for each pace. */
typedef struct
{
  double steps_per_second;
  guint first_step;
  GPtrArray *roots; /* the materials that it runs, in its own order */
  WgTimeline *timeline;
} Pace;

struct _WgUnrealMaterials
{
  WgGame *game;
  GPtrArray *all;
  GHashTable *by_entry;
  guint n_read;

  GMutex lock;
  GArray *paces;
};

static void
pace_clear (gpointer data)
{
  Pace *pace = data;

  g_clear_pointer (&pace->timeline, wg_timeline_free);
  g_ptr_array_unref (pace->roots);
}

static void
material_free (gpointer data)
{
  WgUnrealMaterial *material = data;

  g_free (material->name);
  g_free (material->failure);
  g_clear_pointer (&material->mips, g_ptr_array_unref);
  g_free (material);
}

WgUnrealMaterials *
wg_unreal_materials_new (WgGame *game)
{
  WgUnrealMaterials *materials = g_atomic_rc_box_new0 (WgUnrealMaterials);

  materials->game = wg_game_ref (game);
  materials->all = g_ptr_array_new_with_free_func (material_free);
  materials->by_entry = g_hash_table_new (NULL, NULL);
  materials->paces = g_array_new (FALSE, FALSE, sizeof (Pace));
  g_array_set_clear_func (materials->paces, pace_clear);
  g_mutex_init (&materials->lock);
  return materials;
}

WgUnrealMaterials *
wg_unreal_materials_ref (WgUnrealMaterials *materials)
{
  g_return_val_if_fail (materials != NULL, NULL);

  return g_atomic_rc_box_acquire (materials);
}

static void
materials_clear (gpointer data)
{
  WgUnrealMaterials *materials = data;

  g_array_unref (materials->paces);
  g_ptr_array_unref (materials->all);
  g_hash_table_unref (materials->by_entry);
  g_mutex_clear (&materials->lock);
  wg_game_unref (materials->game);
}

void
wg_unreal_materials_unref (WgUnrealMaterials *materials)
{
  g_return_if_fail (materials != NULL);

  g_atomic_rc_box_release_full (materials, materials_clear);
}

static const WgUnrealMaterial *
wg_unreal_materials_get (const WgUnrealMaterials *materials, guint index)
{
  return materials->all->pdata[index];
}

/* Takes ownership of `name`. */
static WgUnrealMaterial *
append (WgUnrealMaterials *materials, char *name)
{
  WgUnrealMaterial *material = g_new (WgUnrealMaterial, 1);

  *material = (WgUnrealMaterial){ .name = name,
                                  .index = materials->all->len,
                                  .size = { PLACEHOLDER_SIZE, PLACEHOLDER_SIZE },
                                  .draw_scale = 1 };
  g_ptr_array_add (materials->all, material);
  return material;
}

/* Finds or makes a material without reading it, so that long chains need no recursion. */
static WgUnrealMaterial *
declare (WgUnrealMaterials *materials, WgUePackage *package, int reference, WgProblems *warnings)
{
  const WgUeEntry *entry = wg_ue_package_get_entry (package, reference);
  WgUnrealMaterial *material = g_hash_table_lookup (materials->by_entry, entry);
  g_autoptr (GError) error = NULL;
  WgExport export;

  if (entry == NULL || material != NULL)
    return material;
  if (materials->all->len >= WG_MAX_MATERIALS)
    {
      wg_problems_add (warnings, WG_SEVERITY_PROBLEM, wg_source_get_path (package->source), NULL,
                       WG_NO_OFFSET, _ ("More than %d textures are used. The rest are left out."),
                       WG_MAX_MATERIALS);
      return NULL;
    }
  if (!wg_game_resolve (materials->game, package, reference, &export, warnings, &error) ||
      export.reference == 0)
    {
      material = append (materials, g_strdup (entry->path));
      material->failure = g_strdup (error != NULL ? error->message : _ ("It is not a texture."));
      material->origin = (WgExport){ package, reference };
      wg_problems_add (warnings, WG_SEVERITY_WARNING, wg_source_get_path (package->source),
                       entry->path, WG_NO_OFFSET, "%s", material->failure);
    }
  else if ((material = g_hash_table_lookup (materials->by_entry, wg_export_get_entry (&export))) ==
           NULL)
    {
      material = append (materials, wg_export_dup_full_path (&export));
      material->origin = material->export = export;
      g_hash_table_insert (materials->by_entry, (gpointer) wg_export_get_entry (&export), material);
    }
  g_hash_table_insert (materials->by_entry, (gpointer) entry, material);
  return material;
}

static void
read_material (WgUnrealMaterials *materials, WgUnrealMaterial *material, WgProblems *warnings)
{
  static const char *const size_names[] = { "USize", "VSize" };
  WgUePackage *package = material->export.package;
  g_autoptr (WgUeObject) object = wg_ue_object_read (package, material->export.reference, NULL);
  const GArray *properties = object->properties;

  if (object->texture == NULL)
    {
      material->failure =
          g_strdup (object->error != NULL ? object->error->message : _ ("It is not a texture."));
      return;
    }

  int stored[] = { object->texture->chain.mips[0].width, object->texture->chain.mips[0].height };
  for (int i = 0; i < 2; i++)
    {
      int side = wg_ue_properties_get_int (properties, size_names[i], stored[i]);

      material->size[i] = side > 0 ? side : MAX (stored[i], 1);
    }
  material->draw_scale =
      wg_draw_scale_fit (wg_ue_properties_get_float (properties, "DrawScale", 1));
  for (const WgFlagInfo *flag = wg_flag_infos; flag->bit != 0; flag++)
    if (wg_ue_properties_get_int (properties, flag->property, FALSE))
      material->flags |= flag->bit;
  material->macro = declare (materials, package,
                             wg_ue_properties_get_reference (properties, "MacroTexture"), warnings);
  material->detail = declare (
      materials, package, wg_ue_properties_get_reference (properties, "DetailTexture"), warnings);
  if (!wg_ue_entry_is_procedural (object->entry))
    material->next = declare (materials, package,
                              wg_ue_properties_get_reference (properties, "AnimNext"), warnings);
  if (material->next != NULL)
    {
      WgSchedule schedule = { .engine = wg_game_get_engine (materials->game),
                              .min_frame_rate =
                                  wg_ue_properties_get_float (properties, "MinFrameRate", 0),
                              .max_frame_rate =
                                  wg_ue_properties_get_float (properties, "MaxFrameRate", 0) };

      material->prime_count = wg_ue_properties_get_int (properties, "PrimeCount", 0) & 255;
      material->frames_per_second = wg_schedule_get_steps_per_second (&schedule);
    }
}

const WgUnrealMaterial *
wg_unreal_materials_add (WgUnrealMaterials *materials,
                         WgUePackage *package,
                         int reference,
                         WgProblems *warnings)
{
  const WgUnrealMaterial *added = declare (materials, package, reference, warnings);

  while (materials->n_read < materials->all->len)
    {
      WgUnrealMaterial *material = materials->all->pdata[materials->n_read++];

      if (material->export.package != NULL)
        read_material (materials, material, warnings);
    }
  return added;
}

const WgUnrealMaterial *
wg_unreal_materials_add_default (WgUnrealMaterials *materials, WgUePackage *package)
{
  g_return_val_if_fail (materials != NULL, NULL);

  g_autoptr (GPtrArray) files = wg_game_list_package_files (materials->game, package);

  for (guint i = 0; i < files->len; i++)
    {
      g_autofree char *name = g_path_get_basename (files->pdata[i]);
      WgUePackage *engine = wg_text_case_equal (name, "Engine.u")
                                ? wg_game_get_package (materials->game, files->pdata[i], NULL)
                                : NULL;
      const WgUnrealMaterial *found =
          engine != NULL ? wg_unreal_materials_add (
                               materials, engine,
                               wg_ue_package_find (engine, "DefaultTexture", "Texture", 0), NULL)
                         : NULL;

      if (found != NULL)
        return found;
    }

  WgUnrealMaterial *material = append (materials, g_strdup ("Engine.DefaultTexture"));
  material->failure = g_strdup (_ ("The game’s Engine.u was not found, or does not hold it."));
  return material;
}

/* Says so if they cannot run. `notes` gets what is odd about their inputs, and may be NULL. */
static WgTimeline *
open_timeline (WgUnrealMaterials *materials,
               const GPtrArray *roots,
               WgProblems *notes,
               WgProblems *warnings)
{
  g_autofree WgExport *exports = g_new0 (WgExport, roots->len);
  g_autoptr (GError) error = NULL;

  for (guint i = 0; i < roots->len; i++)
    exports[i] = ((const WgUnrealMaterial *) roots->pdata[i])->export;

  WgTimeline *timeline =
      wg_unreal_timeline_new (materials->game, exports, roots->len, NULL, notes, &error);
  if (timeline == NULL)
    wg_problems_add (warnings, WG_SEVERITY_WARNING, wg_source_get_path (exports->package->source),
                     NULL, WG_NO_OFFSET, _ ("Water and fire stand still on these surfaces. %s"),
                     error->message);
  return timeline;
}

static void
join_pace (WgUnrealMaterials *materials, WgUnrealMaterial *material, const WgSim *sim)
{
  WgSchedule schedule;
  guint index = 0;

  wg_schedule_init (&schedule, sim);

  double speed = wg_schedule_get_steps_per_second (&schedule);
  while (index < materials->paces->len &&
         g_array_index (materials->paces, Pace, index).steps_per_second != speed)
    index++;
  if (index == materials->paces->len)
    g_array_append_vals (materials->paces, (&(Pace){ speed, 0, g_ptr_array_new () }), 1);

  Pace *pace = &g_array_index (materials->paces, Pace, index);
  pace->first_step = MAX (pace->first_step, wg_schedule_get_still_step (&schedule));
  g_ptr_array_add (pace->roots, material);
}

static gint64
count_texels (const WgTimeline *timeline)
{
  const WgSimState *state = wg_timeline_get_state (timeline);
  gint64 count = 0;

  for (guint i = 0; i < state->n_textures; i++)
    if (state->textures[i]->kind != WG_SIM_ANIMATION)
      count += (gint64) state->textures[i]->spec->width * state->textures[i]->spec->height;
  return count;
}

/* A texture that is the input of others at several paces runs on each of their timelines, so the
 * limit on texels has to be checked again. */
static void
open_paces (WgUnrealMaterials *materials, WgProblems *warnings)
{
  gint64 n_texels = 0;

  for (guint i = 0; i < materials->paces->len; i++)
    {
      Pace *pace = &g_array_index (materials->paces, Pace, i);
      const WgUnrealMaterial *first = pace->roots->pdata[0];

      if (n_texels > WG_MAX_SIM_TEXELS)
        {
          wg_problems_add (warnings, WG_SEVERITY_WARNING,
                           wg_source_get_path (first->export.package->source), NULL, WG_NO_OFFSET,
                           _ ("Some water and fire stand still, because no more than %ld texels of "
                              "them can run together."),
                           WG_MAX_SIM_TEXELS);
          return;
        }
      pace->timeline = open_timeline (materials, pace->roots, NULL, warnings);
      if (pace->timeline == NULL)
        continue;
      wg_timeline_share_memory (pace->timeline, materials->paces->len);
      n_texels += count_texels (pace->timeline);
    }
}

/* One timeline of them all checks the limits, and tells each texture's pace. */
static void
start_timelines (WgUnrealMaterials *materials, WgProblems *warnings)
{
  g_autoptr (GPtrArray) roots = g_ptr_array_new ();

  for (guint i = 0; i < materials->all->len; i++)
    {
      WgUnrealMaterial *material = materials->all->pdata[i];

      if (material->failure == NULL &&
          wg_ue_entry_is_procedural (wg_export_get_entry (&material->export)))
        g_ptr_array_add (roots, material);
    }

  g_autoptr (WgTimeline) whole =
      roots->len > 0 ? open_timeline (materials, roots, warnings, warnings) : NULL;
  for (guint i = 0; whole != NULL && i < roots->len; i++)
    join_pace (materials, roots->pdata[i], wg_timeline_get_state (whole)->textures[i]);
  if (materials->paces->len == 1)
    g_array_index (materials->paces, Pace, 0).timeline = g_steal_pointer (&whole);
  else
    open_paces (materials, warnings);
}

void
wg_unreal_materials_load_pictures (WgUnrealMaterials *materials,
                                   WgProblems *warnings,
                                   GCancellable *cancellable)
{
  g_return_if_fail (materials != NULL);

  wg_material_pictures_load (materials->game, materials->all, warnings, cancellable);
  if (!g_cancellable_is_cancelled (cancellable))
    start_timelines (materials, warnings);
}

gboolean
wg_unreal_materials_move (const WgUnrealMaterials *materials)
{
  g_return_val_if_fail (materials != NULL, FALSE);

  for (guint i = 0; i < materials->all->len; i++)
    if (wg_unreal_materials_get (materials, i)->next != NULL)
      return TRUE;
  return materials->paces->len > 0;
}

/* A chain that ends starts again; one that runs into itself goes round that loop. */
static const WgUnrealMaterial *
find_frame (const WgUnrealMaterial *first, guint tick)
{
  guint64 steps =
      first->prime_count + (guint64) (first->frames_per_second * tick / WG_TICKS_PER_SECOND);
  const WgUnrealMaterial *frame = first, *mark = first;

  for (guint64 walked = 1, since_mark = 1; walked <= steps; walked++, since_mark++)
    {
      frame = frame->next != NULL && frame->next->export.package != NULL ? frame->next : first;
      if (frame == mark)
        steps = walked + (steps - walked) % since_mark;
      if ((walked & (walked - 1)) == 0)
        {
          mark = frame;
          since_mark = 0;
        }
    }
  return frame;
}

static void
run_water (const Pace *pace, WgAnimationFrame *animation, GCancellable *cancellable)
{
  wg_timeline_seek (pace->timeline,
                    pace->first_step +
                        (guint) (pace->steps_per_second * animation->tick / WG_TICKS_PER_SECOND),
                    NULL, cancellable);
  for (guint i = 0; i < pace->roots->len; i++)
    {
      gpointer *slot = &animation->mips->pdata[((WgUnrealMaterial *) pace->roots->pdata[i])->index];
      g_autoptr (WgImage) picture =
          wg_sim_dup_picture (wg_timeline_get_state (pace->timeline)->textures[i]);
      g_autoptr (WgImage) masked = wg_image_mask (picture, 0);

      g_ptr_array_unref (*slot);
      *slot = wg_mip_chain_new ();
      g_ptr_array_add (*slot, wg_image_to_rgba (masked));
    }
}

WgAnimationFrame *
wg_unreal_materials_make_frame (WgUnrealMaterials *materials, guint tick, GCancellable *cancellable)
{
  g_return_val_if_fail (materials != NULL, NULL);

  WgAnimationFrame *animation = g_atomic_rc_box_new (WgAnimationFrame);

  *animation =
      (WgAnimationFrame){ tick, g_new (const WgUnrealMaterial *, materials->all->len),
                          g_ptr_array_new_with_free_func ((GDestroyNotify) g_ptr_array_unref) };
  for (guint i = 0; i < materials->all->len; i++)
    {
      animation->frames[i] = find_frame (wg_unreal_materials_get (materials, i), tick);
      g_ptr_array_add (animation->mips,
                       g_ptr_array_ref (wg_unreal_materials_get (materials, i)->mips));
    }

  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&materials->lock);
  for (guint i = 0; i < materials->paces->len; i++)
    if (g_array_index (materials->paces, Pace, i).timeline != NULL)
      run_water (&g_array_index (materials->paces, Pace, i), animation, cancellable);
  return animation;
}

WgAnimationFrame *
wg_animation_frame_ref (WgAnimationFrame *animation)
{
  g_return_val_if_fail (animation != NULL, NULL);

  return g_atomic_rc_box_acquire (animation);
}

static void
frame_clear (gpointer data)
{
  WgAnimationFrame *animation = data;

  g_free (animation->frames);
  g_ptr_array_unref (animation->mips);
}

void
wg_animation_frame_unref (WgAnimationFrame *animation)
{
  g_return_if_fail (animation != NULL);

  g_atomic_rc_box_release_full (animation, frame_clear);
}
