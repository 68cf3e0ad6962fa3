#include "image/wg-picture.h"

WgPicture *
wg_picture_load (WgTexture *texture, WgProblems *problems, GError **error)
{
  g_autoptr (WgPicture) picture = g_atomic_rc_box_new0 (WgPicture);

  picture->texture = wg_texture_ref (texture);
  for (int mip = 0; mip < texture->n_mips; mip++)
    {
      picture->mips[mip] = wg_texture_load_image (texture, mip, problems, error);
      if (picture->mips[mip] == NULL)
        return NULL;
      if (picture->mips[mip]->indices != NULL)
        wg_image_count_indices (picture->mips[mip], picture->usage[mip]);
    }
  return g_steal_pointer (&picture);
}

static void
picture_clear (gpointer data)
{
  WgPicture *picture = data;

  for (int mip = 0; mip < WG_MAX_MIPS; mip++)
    g_clear_pointer (&picture->mips[mip], wg_image_unref);
  wg_texture_unref (picture->texture);
}

void
wg_picture_unref (WgPicture *picture)
{
  g_return_if_fail (picture != NULL);

  g_atomic_rc_box_release_full (picture, picture_clear);
}

gboolean
wg_picture_has_texel (const WgPicture *picture, int mip, int x, int y)
{
  return mip >= 0 && mip < picture->texture->n_mips && x >= 0 && y >= 0 &&
         x < picture->mips[mip]->width && y < picture->mips[mip]->height;
}

WgTexel
wg_picture_get_texel (const WgPicture *picture, int mip, int x, int y, gboolean mask)
{
  const WgImage *image = picture->mips[mip];
  WgTexel texel = { WG_NO_INDEX, wg_image_get_colour (image, x, y),
                    wg_texture_locate_texel (picture->texture, mip, x, y) };

  if (image->indices != NULL)
    {
      texel.index = image->indices[(gsize) y * image->width + x];
      texel.palette_entry = wg_texture_locate_entry (picture->texture, texel.index);
    }
  if (!mask)
    texel.colour |= WG_OPAQUE;
  else if (texel.index != WG_NO_INDEX && texel.index == picture->texture->mask_index)
    texel.colour &= ~WG_OPAQUE;
  return texel;
}
