#include "unreal/levels/wg-materials.h"

#include "base/wg-limits.h"
#include "base/wg-text.h"
#include "unreal/levels/wg-dress.h"
#include "unreal/levels/wg-material-pictures.h"
#include "unreal/package/wg-ue-object.h"
#include "unreal/textures/wg-unreal-timeline.h"

#include <glib/gi18n.h>
#include <math.h>

#define PLACEHOLDER_SIZE 256

struct _WgMaterials
{
  WgGame *game;
  GPtrArray *all;
  GHashTable *by_entry;
  guint n_read;

  GMutex lock;
  WgTimeline *timeline;
  GPtrArray *running; /* the timeline's roots */
  guint first_step;
  double steps_per_second;
};

static void
material_free (gpointer data)
{
  WgMaterial *material = data;

  g_free (material->name);
  g_free (material->failure);
  g_clear_pointer (&material->mips, g_ptr_array_unref);
  g_free (material);
}

WgMaterials *
wg_materials_new (WgGame *game)
{
  WgMaterials *materials = g_atomic_rc_box_new0 (WgMaterials);

  materials->game = wg_game_ref (game);
  materials->all = g_ptr_array_new_with_free_func (material_free);
  materials->by_entry = g_hash_table_new (NULL, NULL);
  materials->running = g_ptr_array_new ();
  g_mutex_init (&materials->lock);
  return materials;
}

WgMaterials *
wg_materials_ref (WgMaterials *materials)
{
  return g_atomic_rc_box_acquire (materials);
}

static void
materials_clear (gpointer data)
{
  WgMaterials *materials = data;

  g_clear_pointer (&materials->timeline, wg_timeline_free);
  g_ptr_array_unref (materials->running);
  g_ptr_array_unref (materials->all);
  g_hash_table_unref (materials->by_entry);
  g_mutex_clear (&materials->lock);
  wg_game_unref (materials->game);
}

void
wg_materials_unref (WgMaterials *materials)
{
  g_atomic_rc_box_release_full (materials, materials_clear);
}

static const WgMaterial *
wg_materials_get (const WgMaterials *materials, guint index)
{
  return materials->all->pdata[index];
}

/* Takes over NAME. */
static WgMaterial *
append (WgMaterials *materials, char *name)
{
  WgMaterial *material = g_new (WgMaterial, 1);

  *material = (WgMaterial){ .name = name,
                            .index = materials->all->len,
                            .size = { PLACEHOLDER_SIZE, PLACEHOLDER_SIZE },
                            .draw_scale = 1 };
  g_ptr_array_add (materials->all, material);
  return material;
}

/* Finds or makes a material without reading it, so that long chains need no recursion. */
static WgMaterial *
declare (WgMaterials *materials, WgUePackage *package, int reference, WgProblems *warnings)
{
  const WgUeEntry *entry = wg_ue_package_get_entry (package, reference);
  WgMaterial *material = g_hash_table_lookup (materials->by_entry, entry);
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
read_material (WgMaterials *materials, WgMaterial *material, WgProblems *warnings)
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
      WgSchedule schedule = { .min_frame_rate =
                                  wg_ue_properties_get_float (properties, "MinFrameRate", 0),
                              .max_frame_rate =
                                  wg_ue_properties_get_float (properties, "MaxFrameRate", 0) };

      material->prime_count = wg_ue_properties_get_int (properties, "PrimeCount", 0) & 255;
      material->frames_per_second = wg_schedule_get_steps_per_second (&schedule);
    }
}

const WgMaterial *
wg_materials_add (WgMaterials *materials, WgUePackage *package, int reference, WgProblems *warnings)
{
  const WgMaterial *added = declare (materials, package, reference, warnings);

  while (materials->n_read < materials->all->len)
    {
      WgMaterial *material = materials->all->pdata[materials->n_read++];

      if (material->export.package != NULL)
        read_material (materials, material, warnings);
    }
  return added;
}

const WgMaterial *
wg_materials_add_default (WgMaterials *materials, WgUePackage *package)
{
  g_autoptr (GPtrArray) files = wg_game_list_package_files (materials->game, package);

  for (guint i = 0; i < files->len; i++)
    {
      g_autofree char *name = g_path_get_basename (files->pdata[i]);
      WgUePackage *engine = wg_text_equal_blind (name, "Engine.u")
                                ? wg_game_get_package (materials->game, files->pdata[i], NULL)
                                : NULL;
      const WgMaterial *found =
          engine != NULL
              ? wg_materials_add (materials, engine,
                                  wg_ue_package_find (engine, "DefaultTexture", "Texture", 0), NULL)
              : NULL;

      if (found != NULL)
        return found;
    }

  WgMaterial *material = append (materials, g_strdup ("Engine.DefaultTexture"));
  material->failure = g_strdup (_ ("The game’s Engine.u was not found, or does not hold it."));
  return material;
}

/* A timeline steps all its textures together, so it goes at the pace of the fastest. */
static void
start_timeline (WgMaterials *materials, WgProblems *warnings)
{
  g_autoptr (GArray) roots = g_array_new (FALSE, FALSE, sizeof (WgExport));
  g_autoptr (GError) error = NULL;

  for (guint i = 0; i < materials->all->len; i++)
    {
      WgMaterial *material = materials->all->pdata[i];

      if (material->failure == NULL &&
          wg_ue_entry_is_procedural (wg_export_get_entry (&material->export)))
        {
          g_array_append_val (roots, material->export);
          g_ptr_array_add (materials->running, material);
        }
    }
  if (roots->len == 0)
    return;
  materials->timeline = wg_unreal_timeline_new (materials->game, (WgExport *) roots->data,
                                                roots->len, NULL, warnings, &error);
  if (materials->timeline == NULL)
    wg_problems_add (warnings, WG_SEVERITY_WARNING,
                     wg_source_get_path (g_array_index (roots, WgExport, 0).package->source), NULL,
                     WG_NO_OFFSET, _ ("Water and fire stand still on these surfaces. %s"),
                     error->message);
  for (guint i = 0; materials->timeline != NULL && i < roots->len; i++)
    {
      WgSchedule schedule;

      wg_schedule_init (&schedule, wg_timeline_get_state (materials->timeline)->textures[i]->spec);
      materials->first_step = MAX (materials->first_step, wg_schedule_get_still_step (&schedule));
      materials->steps_per_second =
          fmax (materials->steps_per_second, wg_schedule_get_steps_per_second (&schedule));
    }
}

void
wg_materials_load_pictures (WgMaterials *materials, WgProblems *warnings, GCancellable *cancellable)
{
  wg_material_pictures_load (materials->game, materials->all, warnings, cancellable);
  if (!g_cancellable_is_cancelled (cancellable))
    start_timeline (materials, warnings);
}

gboolean
wg_materials_move (const WgMaterials *materials)
{
  for (guint i = 0; i < materials->all->len; i++)
    if (wg_materials_get (materials, i)->next != NULL)
      return TRUE;
  return materials->timeline != NULL;
}

/* A chain that ends starts again; one that runs into itself goes round that loop. */
static const WgMaterial *
find_frame (const WgMaterial *first, guint tick)
{
  guint64 steps =
      first->prime_count + (guint64) (first->frames_per_second * tick / WG_TICKS_PER_SECOND);
  const WgMaterial *frame = first, *mark = first;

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
run_water (WgMaterials *materials, WgMoment *moment, GCancellable *cancellable)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&materials->lock);

  wg_timeline_seek (materials->timeline,
                    materials->first_step +
                        (guint) (materials->steps_per_second * moment->tick / WG_TICKS_PER_SECOND),
                    NULL, cancellable);
  for (guint i = 0; i < materials->running->len; i++)
    {
      gpointer *slot = &moment->mips->pdata[((WgMaterial *) materials->running->pdata[i])->index];
      g_autoptr (WgImage) picture =
          wg_sim_dup_picture (wg_timeline_get_state (materials->timeline)->textures[i]);
      g_autoptr (WgImage) masked = wg_image_mask (picture, 0);

      g_ptr_array_unref (*slot);
      *slot = wg_material_mips_new ();
      g_ptr_array_add (*slot, wg_image_to_rgba (masked));
    }
}

WgMoment *
wg_materials_make_moment (WgMaterials *materials, guint tick, GCancellable *cancellable)
{
  WgMoment *moment = g_atomic_rc_box_new (WgMoment);

  *moment = (WgMoment){ tick, g_new (const WgMaterial *, materials->all->len),
                        g_ptr_array_new_with_free_func ((GDestroyNotify) g_ptr_array_unref) };
  for (guint i = 0; i < materials->all->len; i++)
    {
      moment->frames[i] = find_frame (wg_materials_get (materials, i), tick);
      g_ptr_array_add (moment->mips, g_ptr_array_ref (wg_materials_get (materials, i)->mips));
    }
  if (materials->timeline != NULL)
    run_water (materials, moment, cancellable);
  return moment;
}

WgMoment *
wg_moment_ref (WgMoment *moment)
{
  return g_atomic_rc_box_acquire (moment);
}

static void
moment_clear (gpointer data)
{
  WgMoment *moment = data;

  g_free (moment->frames);
  g_ptr_array_unref (moment->mips);
}

void
wg_moment_unref (WgMoment *moment)
{
  g_atomic_rc_box_release_full (moment, moment_clear);
}
