#include "bsp/water/wg-export-water.h"

#include "bsp/water/wg-water-model.h"
#include "model/wg-obj-writer.h"

gboolean
wg_export_water (const WgWaterMap *water, WgOutputFolder *folder, const char *path, GError **error)
{
  static const WgObjStyle style = {
    .comment =
        "# Water bodies, in world units with Z up. Each vertex ends in its red, green and blue.\n"
        "# The UVs assume that v = 0 is the first row of WAVE_DATA, which is not known.\n",
    .picture_name = "waves",
  };

  g_return_val_if_fail (water != NULL && path != NULL, FALSE);

  g_autoptr (WgModel) model = wg_model_new (WG_AXES_Z_UP);

  for (const WgWaterBody *body = water->bodies; body < water->bodies + water->n_bodies; body++)
    {
      g_autofree char *name =
          g_strdup_printf ("%u_%s", body->index, body->material ?: "unknown_material");

      wg_water_model_add_body (
          model, body,
          &(WgMaterial){ name, WG_RGB (255, 255, 255),
                         .base = { water->waves, .mapping = WG_PLAIN_MAPPING } });
    }
  return wg_model_write_obj (model, &style, folder, path, error);
}
