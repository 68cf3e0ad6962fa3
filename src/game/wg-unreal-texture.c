#include "game/wg-unreal-texture.h"

#include "game/wg-still.h"

#include <glib/gi18n.h>

#define MASK_INDEX 0

static void
adopt_palette (WgTexture *texture, const WgUeObject *object)
{
  g_autofree char *name =
      wg_export_dup_full_path (&(WgExport){ object->package, object->reference });

  /* The stored alpha is often junk, and the engine ignores it. */
  wg_texture_set_palette (texture, name, object->palette->colours, object->palette->n_colours,
                          &object->palette->data, FALSE);
}

gboolean
wg_unreal_texture_load_palette (
    WgTexture *texture, WgGame *game, const WgUeObject *owner, WgProblems *warnings, GError **error)
{
  const WgUeProperty *property = wg_ue_properties_find (owner->properties, "Palette", 0);
  int reference = wg_ue_properties_get_reference (owner->properties, "Palette");
  WgExport target;

  if (reference == 0)
    return wg_fail (error, WG_ERROR_MISSING, _("The texture names no palette."));
  if (!wg_game_resolve (game, owner->package, reference, &target, warnings, error))
    return FALSE;

  g_autofree char *name = wg_export_dup_full_path (&target);
  g_autoptr (WgUeObject) object =
      target.reference != 0 ? wg_ue_object_read (target.package, target.reference, NULL) : NULL;
  if (object != NULL && object->error != NULL)
    return wg_fail_at (error, WG_ERROR_DAMAGED, property->payload.offset,
                       _("Its palette, %s, cannot be read: %s"), name, object->error->message);
  if (object == NULL || object->palette == NULL)
    return wg_fail_at (error, WG_ERROR_DAMAGED, property->payload.offset,
                       _("Its palette is given as %s, which is not a Palette."), name);
  adopt_palette (texture, object);
  return TRUE;
}

static gboolean
add_mips (WgTexture *texture, const WgUeObject *object, GError **error)
{
  const WgUeMipChain *chain = &object->texture->chain;

  if (chain->format != WG_UE_FORMAT_P8)
    return wg_fail (error, WG_ERROR_UNSUPPORTED,
                    _("The texture is in format %d (%s), which Waterglass does not decode."),
                       chain->format, wg_ue_format_get_name (chain->format) ?: "?");
  for (const WgUeMip *mip = chain->mips; mip < chain->mips + chain->n_mips; mip++)
    if (mip->data.size > 0)
      wg_texture_add_indexed_mip (texture, mip->width, mip->height, &mip->data);

  if (texture->n_mips > 0)
    return TRUE;
  if (!wg_ue_entry_is_a (object->entry, "Texture"))
    return wg_fail (error, WG_ERROR_NO_PIXELS,
                    _("A %s stores no picture: the game draws it while it runs."),
                       object->entry->class_name);
  return wg_fail (error, WG_ERROR_NO_PIXELS,
                  _("The texture is stored without pixels, as on a dedicated server. Open the package from a player’s copy of the game."));
}

WgTexture *
wg_unreal_texture_open (WgGame *game, const WgExport *export, WgProblems *warnings, GError **error)
{
  g_autoptr (WgUeObject) object = wg_ue_object_read (export->package, export->reference, NULL);
  g_autoptr (WgTexture) texture =
      wg_texture_new (export->package->source, object->entry->path, "P8");

  if (object->error != NULL)
    {
      g_propagate_error (error, g_steal_pointer (&object->error));
      return NULL;
    }

  texture->mask_index = MASK_INDEX;
  if (object->palette != NULL)
    {
      adopt_palette (texture, object);
      return g_steal_pointer (&texture);
    }
  if (object->texture == NULL)
    {
      wg_fail (error, WG_ERROR_NO_PIXELS,
               _("This %s holds no picture."), object->entry->class_name);
      return NULL;
    }
  texture->masked = wg_ue_properties_get_int (object->properties, "bMasked", FALSE);
  if (wg_ue_entry_is_procedural (object->entry))
    return wg_still_fill_texture (texture, game, export, warnings, error)
               ? g_steal_pointer (&texture)
               : NULL;
  if (!add_mips (texture, object, error))
    return NULL;

  texture->width = wg_ue_properties_get_int (object->properties, "USize", texture->mips[0].width);
  texture->height = wg_ue_properties_get_int (object->properties, "VSize", texture->mips[0].height);
  wg_unreal_texture_load_palette (texture, game, object, warnings, &texture->palette_error);
  return g_steal_pointer (&texture);
}
