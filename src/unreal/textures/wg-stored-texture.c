#include "unreal/textures/wg-stored-texture.h"

#include "image/dds/wg-direct-texture.h"

#include <glib/gi18n.h>
#include <inttypes.h>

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
wg_stored_texture_load_palette (
    WgTexture *texture, WgGame *game, const WgUeObject *owner, WgProblems *warnings, GError **error)
{
  const WgUeProperty *property = wg_ue_properties_find (owner->properties, "Palette", 0);
  int reference = wg_ue_properties_get_reference (owner->properties, "Palette");
  WgExport target;

  if (reference == 0)
    return wg_fail (error, WG_ERROR_MISSING, _ ("The texture names no palette."));
  if (!wg_game_resolve (game, owner->package, reference, &target, warnings, error))
    return FALSE;

  g_autofree char *name = wg_export_dup_full_path (&target);
  g_autoptr (WgUeObject) object =
      target.reference != 0 ? wg_ue_object_read (target.package, target.reference, NULL) : NULL;
  if (object != NULL && object->error != NULL)
    return wg_fail_at (error, WG_ERROR_DAMAGED, property->payload.offset,
                       _ ("Its palette, %s, cannot be read: %s"), name, object->error->message);
  if (object == NULL || object->palette == NULL)
    return wg_fail_at (error, WG_ERROR_DAMAGED, property->payload.offset,
                       _ ("Its palette is given as %s, which is not a Palette."), name);
  adopt_palette (texture, object);
  return TRUE;
}

static gboolean
add_direct_mip (WgTexture *texture, const WgPixelFormat *pixels, const WgUeMip *mip, GError **error)
{
  guint64 row_bytes = wg_pixels_count_row_bytes (pixels, mip->width);
  guint64 size = row_bytes * wg_pixels_count_rows (pixels, mip->height);

  if (mip->data.size < size)
    return wg_fail_at (
        error, WG_ERROR_DAMAGED, mip->data.offset,
        _ ("The mip holds %" PRIu64 " bytes, but %d × %d texels in %s take %" PRIu64 "."),
        mip->data.size, mip->width, mip->height, texture->format, size);
  wg_direct_texture_add_mip (texture, mip->width, mip->height, row_bytes, &mip->data);
  return TRUE;
}

/* One of the object's two lists of mips as a texture, which has no mips if the list is empty. */
static WgTexture *
open_chain (WgGame *game,
            const WgUeObject *object,
            const WgUeMipChain *chain,
            WgProblems *warnings,
            GError **error)
{
  const WgPixelFormat *pixels = wg_ue_format_get_pixels (object->package, chain->format);
  const char *format = wg_ue_format_get_name (object->package, chain->format) ?: "?";
  WgSource *source = object->package->source;
  g_autoptr (WgTexture) texture =
      pixels != NULL ? wg_direct_texture_new (source, object->entry->path, format, pixels)
                     : wg_texture_new (source, object->entry->path, format);

  if (pixels == NULL && chain->format != WG_UE_FORMAT_P8)
    {
      wg_fail (error, WG_ERROR_UNSUPPORTED,
               _ ("The texture is in format %d (%s), which Waterglass does not decode."),
               chain->format, format);
      return NULL;
    }
  for (const WgUeMip *mip = chain->mips; mip < chain->mips + chain->n_mips; mip++)
    if (mip->data.size > 0 && pixels == NULL)
      wg_texture_add_indexed_mip (texture, mip->width, mip->height, &mip->data);
    else if (mip->data.size > 0 && !add_direct_mip (texture, pixels, mip, error))
      return NULL;

  texture->width = wg_ue_properties_get_int (object->properties, "USize", texture->mips[0].width);
  texture->height = wg_ue_properties_get_int (object->properties, "VSize", texture->mips[0].height);
  texture->masked = wg_ue_properties_get_int (object->properties, "bMasked", FALSE);
  if (pixels == NULL && texture->n_mips > 0)
    {
      texture->mask_index = WG_UNREAL_MASK_INDEX;
      wg_stored_texture_load_palette (texture, game, object, warnings, &texture->palette_error);
    }
  return g_steal_pointer (&texture);
}

static WgTexture *
open_mips (WgGame *game, const WgUeObject *object, WgProblems *warnings, GError **error)
{
  const WgUeTexture *stored = object->texture;
  g_autoptr (WgTexture) texture = open_chain (game, object, &stored->chain, warnings, error);

  if (texture == NULL)
    return NULL;
  if (stored->compressed.n_mips > 0)
    texture->compressed =
        open_chain (game, object, &stored->compressed, warnings, &texture->compressed_error);
  if (texture->compressed != NULL && texture->compressed->n_mips == 0)
    g_clear_pointer (&texture->compressed, wg_texture_unref);

  if (texture->n_mips > 0)
    return g_steal_pointer (&texture);
  if (texture->compressed != NULL)
    {
      /* With no ordinary mips, the compressed ones are both forms of the texture. */
      WgTexture *only = open_chain (game, object, &stored->compressed, warnings, NULL);

      only->compressed = g_steal_pointer (&texture->compressed);
      return only;
    }
  if (!wg_ue_entry_is_a (object->entry, "Texture"))
    wg_fail (error, WG_ERROR_NO_PIXELS,
             _ ("A %s stores no picture: the game draws it while it runs."),
             object->entry->class_name);
  else
    wg_fail (error, WG_ERROR_NO_PIXELS,
             _ ("The texture is stored without pixels, as on a dedicated server. Open the package "
                "from a player’s copy of the game."));
  return NULL;
}

WgTexture *
wg_stored_texture_open (WgGame *game,
                        const WgUeObject *object,
                        WgProblems *warnings,
                        GError **error)
{
  g_return_val_if_fail (game != NULL && object != NULL, NULL);

  if (object->error != NULL)
    g_propagate_error (error, g_error_copy (object->error));
  else if (object->palette != NULL)
    {
      WgTexture *texture = wg_texture_new (object->package->source, object->entry->path, "P8");

      texture->mask_index = WG_UNREAL_MASK_INDEX;
      adopt_palette (texture, object);
      return texture;
    }
  else if (object->texture != NULL)
    return open_mips (game, object, warnings, error);
  else
    wg_fail (error, WG_ERROR_NO_PIXELS, _ ("This %s holds no picture."), object->entry->class_name);
  return NULL;
}
