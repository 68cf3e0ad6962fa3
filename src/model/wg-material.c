#include "model/wg-material.h"

static void
layer_hold (const WgTextureLayer *layer)
{
  if (layer->image != NULL)
    wg_image_ref (layer->image);
  if (layer->mips != NULL)
    g_ptr_array_ref (layer->mips);
  if (layer->mip_stack != NULL)
    wg_image_ref (layer->mip_stack);
}

static void
layer_release (WgTextureLayer layer)
{
  g_clear_pointer (&layer.image, wg_image_unref);
  g_clear_pointer (&layer.mips, g_ptr_array_unref);
  g_clear_pointer (&layer.mip_stack, wg_image_unref);
}

WgMaterial
wg_material_copy (const WgMaterial *material)
{
  g_return_val_if_fail (material != NULL, (WgMaterial){ NULL });

  WgMaterial copy = *material;

  copy.name = g_strdup (material->name);
  copy.layers = g_memdup2 (material->layers, material->n_layers * sizeof (WgTextureLayer));
  layer_hold (&copy.base);
  for (guint i = 0; i < copy.n_layers; i++)
    layer_hold (&copy.layers[i]);
  return copy;
}

void
wg_material_clear (WgMaterial *copy)
{
  g_return_if_fail (copy != NULL);

  layer_release (copy->base);
  for (guint i = 0; i < copy->n_layers; i++)
    layer_release (copy->layers[i]);
  g_free ((gpointer) copy->layers);
  g_free ((gpointer) copy->name);
}

gboolean
wg_material_is_exported (const WgMaterial *material)
{
  g_return_val_if_fail (material != NULL, FALSE);

  return !(material->flags & WG_MATERIAL_INVISIBLE) &&
         !((material->flags & WG_MATERIAL_SKY) && material->base.image == NULL);
}
