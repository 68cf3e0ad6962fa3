#include "unreal/textures/wg-still.h"

#include "unreal/textures/wg-timeline-loader.h"

#include <glib/gi18n.h>

static WgImage *
decode (const WgTexture *texture, int mip, GError **error)
{
  return wg_image_ref (texture->data);
}

/* A Wet or an Ice takes its source's palette, and that source may have done the same. */
static WgUeObject *
read_palette_owner (WgGame *game, WgExport export, const WgSimState *state)
{
  WgUeObject *owner = wg_ue_object_read (export.package, export.reference, NULL);
  int index = 0;

  for (guint i = 0; i < state->n_textures && index != WG_SIM_NONE; i++)
    {
      const WgSim *sim = state->textures[index];
      int source = wg_ue_properties_get_reference (owner->properties, "SourceTexture");

      if (sim->reads[WG_SIM_SOURCE] == NULL || source == 0 ||
          !wg_game_resolve (game, owner->package, source, &export, NULL, NULL))
        break;
      wg_ue_object_free (owner);
      owner = wg_ue_object_read (export.package, export.reference, NULL);
      index = sim->inputs[WG_SIM_SOURCE].texture;
    }
  return owner;
}

static const WgSimState *
run_to_still (WgTimeline *timeline)
{
  wg_timeline_seek (timeline, wg_schedule_get_still_step (wg_timeline_get_schedule (timeline)),
                    NULL, NULL);
  return wg_timeline_get_state (timeline);
}

static void
set_picture (WgTexture *texture, const WgSim *sim)
{
  texture->mips[texture->n_mips++] = (WgMip){ sim->width, sim->height, .block_side = 1 };
  texture->width = sim->width;
  texture->height = sim->height;
  texture->decode = decode;
  texture->data = wg_sim_dup_picture (sim);
  texture->free_data = (GDestroyNotify) wg_image_unref;
}

static gboolean
fill_texture (
    WgTexture *texture, WgGame *game, const WgExport *export, WgProblems *warnings, GError **error)
{
  g_autoptr (WgTimeline) timeline =
      wg_timeline_loader_run (game, export, 1, NULL, NULL, warnings, error);

  if (timeline == NULL)
    return FALSE;

  const WgSimState *state = run_to_still (timeline);
  const WgSim *sim = state->textures[0];
  g_autoptr (GPtrArray) notes = wg_sim_state_list_notes (state, 0);

  if (!wg_sim_runs (sim) && !sim->frozen)
    {
      g_ptr_array_add (notes, NULL);

      g_autofree char *reasons = g_strjoinv (" ", (char **) notes->pdata);
      return wg_fail (error, WG_ERROR_MISSING, "%s", reasons);
    }
  for (guint i = 0; i < notes->len; i++)
    wg_problems_add (warnings, WG_SEVERITY_WARNING, wg_source_get_path (texture->source),
                     texture->name, WG_NO_OFFSET, "%s", (char *) notes->pdata[i]);

  g_autoptr (WgUeObject) owner = read_palette_owner (game, *export, state);
  wg_stored_texture_load_palette (texture, game, owner, warnings, &texture->palette_error);
  set_picture (texture, sim);
  texture->masked &= sim->kind != WG_SIM_FIRE;
  return TRUE;
}

WgTexture *
wg_still_open (WgGame *game, const WgUeObject *object, WgProblems *warnings, GError **error)
{
  g_return_val_if_fail (game != NULL && object != NULL, NULL);

  g_autoptr (WgTexture) texture =
      wg_texture_new (object->package->source, object->entry->path, "P8");

  texture->mask_index = WG_UNREAL_MASK_INDEX;
  texture->masked = wg_ue_properties_get_int (object->properties, "bMasked", FALSE);
  return fill_texture (texture, game, &(WgExport){ object->package, object->reference }, warnings,
                       error)
             ? g_steal_pointer (&texture)
             : NULL;
}

WgTexture *
wg_still_open_over_pattern (WgGame *game, const WgExport *export)
{
  g_return_val_if_fail (game != NULL && export != NULL, NULL);

  const WgUeEntry *entry = wg_export_get_entry (export);
  g_autoptr (WgTimeline) timeline =
      wg_ue_entry_is_procedural (entry)
          ? wg_timeline_loader_run (game, export, 1, NULL, NULL, NULL, NULL)
          : NULL;

  if (timeline == NULL || !wg_sim_state_misses_input (wg_timeline_get_state (timeline)))
    return NULL;
  wg_timeline_edit (timeline, &(WgSimEdit){ WG_EDIT_FILL_INPUTS });

  const WgSim *sim = run_to_still (timeline)->textures[0];
  if (!wg_sim_runs (sim))
    return NULL;

  WgTexture *texture = wg_texture_new (export->package->source, entry->path, "P8");
  set_picture (texture, sim);
  texture->stand_in = _ ("test pattern");
  return texture;
}
