#include "packs/wg-original.h"

#include "base/wg-content-hash.h"
#include "unreal/textures/wg-masked-use.h"
#include "unreal/textures/wg-unreal-texture.h"

#include <glib/gi18n.h>

WgTexture *
wg_original_open (WgGame *game, const WgExport *export, GError **error)
{
  g_return_val_if_fail (game != NULL && export != NULL, NULL);

  WgTexture *texture = wg_unreal_texture_open (game, export, NULL, error);

  if (texture == NULL || texture->masked || wg_masked_use_find (game, export) == NULL)
    return texture;
  texture->masked = TRUE;
  if (texture->compressed != NULL)
    texture->compressed->masked = TRUE;
  return texture;
}

char *
wg_original_explain_mask (WgGame *game, const WgExport *export)
{
  g_return_val_if_fail (game != NULL && export != NULL, NULL);

  g_autoptr (WgUeObject) object = wg_ue_object_read (export->package, export->reference, NULL);
  const char *map = wg_ue_properties_get_int (object->properties, "bMasked", FALSE)
                        ? NULL
                        : wg_masked_use_find (game, export);

  return map != NULL
             ? g_strdup_printf (_ ("The original counts as masked, because %s draws it so."), map)
             : NULL;
}

char *
wg_original_hash (const WgTexture *texture)
{
  g_return_val_if_fail (texture != NULL, NULL);

  g_autoptr (GByteArray) all = g_byte_array_new ();
  const gint32 facts[] = { texture->masked, texture->width, texture->height };

  g_byte_array_append (all, (const guint8 *) facts, sizeof facts);
  if (texture->palette != NULL)
    g_byte_array_append (all, (const guint8 *) texture->palette->shown,
                         sizeof texture->palette->shown);
  for (const WgMip *mip = texture->mips;
       mip < texture->mips + texture->n_mips && mip->data.source != NULL; mip++)
    {
      g_autoptr (GBytes) data = wg_location_read (&mip->data, NULL);

      if (data == NULL)
        return NULL;
      g_byte_array_append (all, g_bytes_get_data (data, NULL), g_bytes_get_size (data));
    }

  g_autoptr (GBytes) bytes = g_byte_array_free_to_bytes (g_steal_pointer (&all));
  return wg_content_hash_bytes (bytes);
}
