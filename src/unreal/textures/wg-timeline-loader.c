#include "unreal/textures/wg-timeline-loader.h"

#include "unreal/textures/wg-stored-texture.h"

#include <glib/gi18n.h>

typedef struct
{
  WgGame *game;
  WgFrameOpener open_frame;
  WgProblems *warnings;
  GArray *exports; /* of WgExport: the roots, then procedural inputs as they are met */
  GPtrArray *specs;
} Loader;

static int
find_export (const GArray *exports, const WgExport *export)
{
  for (guint i = 0; i < exports->len; i++)
    {
      const WgExport *known = &g_array_index (exports, WgExport, i);

      if (known->package == export->package && known->reference == export->reference)
        return i;
    }
  return WG_SIM_NONE;
}

static WgUeObject *
read_texture (const WgExport *export, GError **error)
{
  g_autoptr (WgUeObject) object =
      export->reference != 0 ? wg_ue_object_read (export->package, export->reference, NULL) : NULL;

  if (object != NULL && object->error != NULL)
    g_propagate_error (error, g_steal_pointer (&object->error));
  else if (object == NULL || object->texture == NULL)
    wg_fail (error, WG_ERROR_USAGE, _ ("It is not a texture."));
  else
    return g_steal_pointer (&object);
  return NULL;
}

static gboolean
has_next (const WgUeObject *object)
{
  return wg_ue_properties_get_reference (object->properties, "AnimNext") != 0;
}

/* An animation's frames may be replaced. What water or ice is made from never is. */
static WgImage *
load_picture (const Loader *loader, const WgUeObject *object, WgSimSpec *spec, GError **error)
{
  g_autoptr (WgTexture) texture =
      spec->kind == WG_SIM_ANIMATION
          ? loader->open_frame (loader->game, &(WgExport){ object->package, object->reference },
                                loader->warnings, error)
          : wg_stored_texture_open (loader->game, object, loader->warnings, error);

  if (texture == NULL)
    return NULL;
  if (texture->palette_error != NULL)
    g_ptr_array_add (spec->notes, g_strdup_printf (_ ("%s is shown in greys. %s"), texture->name,
                                                   texture->palette_error->message));
  return wg_texture_load_image (texture, 0, loader->warnings, error);
}

static gboolean
use_input (Loader *loader, WgSimSpec *spec, WgSimRole role, const WgExport *export, GError **error)
{
  g_autoptr (WgUeObject) object = read_texture (export, error);
  g_autofree char *name = wg_export_dup_full_path (export);
  g_autoptr (WgImage) picture = NULL;
  int index = WG_SIM_NONE;

  if (object == NULL)
    return FALSE;
  if (wg_ue_entry_is_procedural (object->entry))
    {
      if (find_export (loader->exports, export) == WG_SIM_NONE)
        g_array_append_vals (loader->exports, export, 1);
      index = find_export (loader->exports, export);
    }
  else if (object->texture->chain.format != WG_UE_FORMAT_P8)
    {
      /* All that matters of such an input is that it has no indices. */
      picture = wg_image_new_rgba (1, 1);
      picture->colours[0] = 0;
    }
  else if ((picture = load_picture (loader, object, spec, error)) == NULL)
    return FALSE;
  wg_sim_input_set (&spec->inputs[role], name, picture, index);
  return TRUE;
}

static void
add_input (Loader *loader, WgSimSpec *spec, WgSimRole role, const WgUeObject *owner)
{
  int reference = wg_ue_properties_get_reference (
      owner->properties, role == WG_SIM_GLASS ? "GlassTexture" : "SourceTexture");
  g_autoptr (GError) error = NULL;
  WgExport export;

  if (reference == 0)
    return;
  if (wg_game_resolve (loader->game, owner->package, reference, &export, loader->warnings,
                       &error) &&
      use_input (loader, spec, role, &export, &error))
    return;
  wg_sim_input_set (&spec->inputs[role], wg_ue_package_get_entry (owner->package, reference)->path,
                    NULL, WG_SIM_NONE);
  spec->input_failures[role] = g_strdup (error->message);
}

static void
add_drops (WgSimSpec *spec, const WgUeObject *object)
{
  for (guint i = 0; i < object->properties->len; i++)
    {
      const WgUeProperty *tag = &g_array_index (object->properties, WgUeProperty, i);

      if (tag->type == WG_UE_TYPE_STRUCT && tag->payload.size == sizeof (WgSlot) &&
          tag->array_index < WG_DROP_SLOTS && g_ascii_strcasecmp (tag->name, "Drops") == 0)
        wg_sim_spec_set_slot (spec, tag->array_index, (const WgSlot *) tag->bytes, &tag->payload);
    }
}

static gboolean
add_sparks (WgSimSpec *spec, const WgLocation *stored, GError **error)
{
  if (stored->size == 0)
    return TRUE;

  g_autoptr (GBytes) bytes = wg_location_read (stored, error);
  for (gsize i = 0; bytes != NULL && i < stored->size / sizeof (WgSlot); i++)
    wg_sim_spec_set_slot (
        spec, i, (const WgSlot *) g_bytes_get_data (bytes, NULL) + i,
        &(WgLocation){ stored->source, stored->offset + i * sizeof (WgSlot), sizeof (WgSlot) });
  return bytes != NULL;
}

static void
add_palette (const Loader *loader, WgSimSpec *spec, const WgUeObject *object)
{
  g_autoptr (WgTexture) holder = wg_texture_new (object->package->source, NULL, "P8");
  g_autoptr (GError) error = NULL;

  if (wg_stored_texture_load_palette (holder, loader->game, object, loader->warnings, &error))
    memcpy (spec->palette, holder->palette->shown, sizeof spec->palette);
  else if (spec->kind == WG_SIM_WAVE || spec->kind == WG_SIM_FIRE)
    g_ptr_array_add (spec->notes,
                     g_strdup_printf (_ ("%s is shown in greys. %s"), spec->name, error->message));
}

/* Adds the frame at *`export`, and moves that on to the next; to reference 0 if there is none. */
static gboolean
add_frame (const Loader *loader, WgSimSpec *spec, WgExport *export, gsize *size, GError **error)
{
  g_autoptr (WgUeObject) object = read_texture (export, error);
  g_autoptr (WgImage) picture = object != NULL ? load_picture (loader, object, spec, error) : NULL;

  if (picture == NULL)
    return FALSE;
  *size += wg_image_count_bytes (picture);
  if (spec->film->len == WG_MAX_ANIMATION_FRAMES || *size > WG_MAX_ANIMATION_BYTES)
    return wg_fail (error, WG_ERROR_LIMIT, _ ("A chain may have %d frames, of %ld MiB in all."),
                    WG_MAX_ANIMATION_FRAMES, WG_MAX_ANIMATION_BYTES / WG_MIB);
  wg_sim_spec_add_frame (spec, object->entry->path, picture, spec->film->len + 1);

  export->reference = wg_ue_properties_get_reference (object->properties, "AnimNext");
  return export->reference == 0 ||
         wg_game_resolve (loader->game, object->package, export->reference, export,
                          loader->warnings, error);
}

static gboolean
add_animation (const Loader *loader, WgSimSpec *spec, WgExport export, GError **error)
{
  g_autoptr (GArray) seen = g_array_new (FALSE, FALSE, sizeof (WgExport));
  g_autoptr (GError) failure = NULL;
  gsize size = 0;

  do
    g_array_append_val (seen, export);
  while (add_frame (loader, spec, &export, &size, &failure) && export.reference != 0 &&
         find_export (seen, &export) == WG_SIM_NONE);

  if (spec->film->len == 0)
    {
      g_propagate_error (error, g_steal_pointer (&failure));
      return FALSE;
    }

  WgFilmFrame *first = (WgFilmFrame *) spec->film->data, *last = first + spec->film->len - 1;
  spec->width = first->picture->width;
  spec->height = first->picture->height;
  last->next = failure == NULL ? find_export (seen, &export) : WG_SIM_NONE;
  if (failure != NULL)
    g_ptr_array_add (
        spec->notes,
        g_strdup_printf (
            _ ("The chain cannot be followed beyond %s, so here it starts again from there. %s"),
            last->name, failure->message));
  return TRUE;
}

static WgSimSpec *
new_spec (const WgExport *export, const WgUeObject *object)
{
  g_autofree char *name = wg_export_dup_full_path (export);
  const WgUeMipChain *chain = &object->texture->chain;
  const GArray *properties = object->properties;
  WgSimKind kind = WG_SIM_WET;

  for (; kind < WG_SIM_ANIMATION; kind++)
    {
      g_autofree char *class_name = g_strconcat (wg_sim_kind_get_name (kind), "Texture", NULL);

      if (wg_ue_entry_is_a (object->entry, class_name))
        break;
    }

  WgSimSpec *spec = wg_sim_spec_new (
      kind, name,
      wg_ue_properties_get_int (properties, "USize", chain->n_mips > 0 ? chain->mips[0].width : 0),
      wg_ue_properties_get_int (properties, "VSize",
                                chain->n_mips > 0 ? chain->mips[0].height : 0));
  for (int i = 0; i < WG_SIM_N_PROPERTIES; i++)
    {
      const WgSimPropertyInfo *info = wg_sim_property_get_info (i);

      if (wg_sim_property_applies (i, kind))
        wg_sim_spec_set (spec, i,
                         info->is_real
                             ? (double) wg_ue_properties_get_float (properties, info->name, 0)
                             : wg_ue_properties_get_int (properties, info->name, 0));
    }
  return spec;
}

static gboolean
add_spec (Loader *loader, WgExport export, const WgExport *source, GError **error)
{
  g_autoptr (WgUeObject) object = read_texture (&export, error);

  if (object == NULL)
    return FALSE;

  WgSimSpec *spec = new_spec (&export, object);
  g_ptr_array_add (loader->specs, spec);
  if (spec->kind == WG_SIM_ANIMATION && !has_next (object))
    return wg_fail (
        error, WG_ERROR_USAGE,
        _ ("%s does not move. Choose a Wet, Wave, Fire or Ice texture, or one with an AnimNext."),
        spec->name);
  if (spec->kind == WG_SIM_ANIMATION)
    return add_animation (loader, spec, export, error);

  add_palette (loader, spec, object);
  if (spec->kind == WG_SIM_FIRE)
    return add_sparks (spec, &object->texture->sparks, error);
  if (spec->kind == WG_SIM_ICE)
    add_input (loader, spec, WG_SIM_GLASS, object);
  else
    add_drops (spec, object);
  if (spec->kind == WG_SIM_WAVE)
    return TRUE;
  if (source == NULL)
    add_input (loader, spec, WG_SIM_SOURCE, object);
  else if (!use_input (loader, spec, WG_SIM_SOURCE, source, error))
    {
      g_prefix_error (error, _ ("That source cannot be used. "));
      return FALSE;
    }
  return TRUE;
}

WgTimeline *
wg_timeline_loader_run (WgGame *game,
                        const WgExport *roots,
                        guint n_roots,
                        const WgExport *source,
                        WgFrameOpener open_frame,
                        WgProblems *warnings,
                        GError **error)
{
  g_return_val_if_fail (game != NULL && roots != NULL, NULL);

  g_autoptr (GArray) exports =
      g_array_append_vals (g_array_new (FALSE, FALSE, sizeof (WgExport)), roots, n_roots);
  g_autoptr (GPtrArray) specs = g_ptr_array_new_with_free_func ((GDestroyNotify) wg_sim_spec_unref);
  Loader loader = { game, open_frame, warnings, exports, specs };

  /* One too many is enough for the timeline to refuse them. */
  for (guint i = 0; i < exports->len && i <= WG_MAX_SIM_TEXTURES; i++)
    if (!add_spec (&loader, g_array_index (exports, WgExport, i), i == 0 ? source : NULL, error))
      return NULL;
  return wg_timeline_new ((WgSimSpec **) specs->pdata, specs->len, MIN (n_roots, specs->len),
                          wg_game_get_engine (game), error);
}
