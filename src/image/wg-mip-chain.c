#include "image/wg-mip-chain.h"

#include "image/wg-mipmaps.h"
#include "image/wg-resample.h"

#include <glib/gi18n.h>

GPtrArray *
wg_mip_chain_new (void)
{
  return g_ptr_array_new_with_free_func ((GDestroyNotify) wg_image_unref);
}

/* Returns the largest mip within `side`, or else the last, which has to be averaged down. */
static int
find_top_mip (const WgTexture *texture, int side)
{
  int top = 0;

  while (top < texture->n_mips - 1 &&
         MAX (texture->mips[top].width, texture->mips[top].height) > side)
    top++;
  return top;
}

/* The rest of a chain adds a third to its first image. */
static guint64
count_bytes (WgTexture *const *textures, guint count, int side)
{
  guint64 texels = 0;

  for (guint i = 0; i < count; i++)
    if (textures[i] != NULL)
      {
        const WgMip *top = &textures[i]->mips[find_top_mip (textures[i], side)];

        texels += (guint64) CLAMP (top->width, 0, side) * CLAMP (top->height, 0, side);
      }
  return texels * sizeof (WgColour) * 4 / 3;
}

int
wg_mip_chain_choose_side (WgTexture *const *textures,
                          guint count,
                          const char *path,
                          WgProblems *warnings)
{
  g_return_val_if_fail (textures != NULL || count == 0, WG_MAX_MATERIAL_SIDE);

  int side = WG_MAX_MATERIAL_SIDE;

  while (count_bytes (textures, count, side) > WG_MAX_MATERIAL_BYTES)
    side /= 2;
  if (side < WG_MAX_MATERIAL_SIDE)
    wg_problems_add (
        warnings, WG_SEVERITY_WARNING, path, NULL, WG_NO_OFFSET,
        _ ("The level’s textures take more than %ld MiB, so they are reduced to no more "
           "than %d texels a side. Select one to see it in full."),
        WG_MAX_MATERIAL_BYTES / WG_MIB, side);
  return side;
}

static gboolean
is_next_mip (const GPtrArray *chain, const WgMip *mip)
{
  const WgImage *last = chain->pdata[chain->len - 1];

  return MAX (last->width, last->height) > 1 && mip->width == MAX (last->width / 2, 1) &&
         mip->height == MAX (last->height / 2, 1);
}

gboolean
wg_mip_chain_add_stored (GPtrArray *chain,
                         const WgTexture *texture,
                         int side,
                         gboolean only_first,
                         WgProblems *warnings,
                         GError **error)
{
  g_return_val_if_fail (chain != NULL && texture != NULL, FALSE);

  for (int i = find_top_mip (texture, side); i < texture->n_mips; i++)
    {
      if (chain->len > 0 && (only_first || !is_next_mip (chain, &texture->mips[i])))
        continue;

      g_autoptr (WgImage) image = wg_texture_load_image (texture, i, warnings, error);
      if (image == NULL)
        return FALSE;

      g_autoptr (WgImage) masked = wg_texture_apply_mask (texture, image, TRUE);
      g_ptr_array_add (chain, MAX (image->width, image->height) > side
                                  ? wg_image_shrink (masked, side)
                                  : wg_image_to_rgba (masked));
    }
  return chain->len > 0 || wg_fail (error, WG_ERROR_NO_PIXELS, _ ("It stores no picture."));
}

void
wg_mip_chain_complete (GPtrArray *chain)
{
  g_return_if_fail (chain != NULL && chain->len > 0);

  g_autoptr (WgImage) last = g_ptr_array_steal_index (chain, chain->len - 1);

  g_ptr_array_extend_and_steal (chain, wg_mipmaps_generate (last, FALSE));
}
