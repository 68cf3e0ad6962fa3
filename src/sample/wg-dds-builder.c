#include "sample/wg-dds-builder.h"

#include "image/wg-mipmaps.h"
#include "image/wg-resample.h"

GBytes *
wg_dds_build (WgImage *image, WgCodec codec, int max_mips, WgImage *mip_source)
{
  g_return_val_if_fail (image != NULL && max_mips > 0, NULL);

  g_autoptr (WgImage) rgba = wg_image_to_rgba (mip_source ?: image),
                      fitted = wg_resample (rgba, image->width, image->height);
  g_autoptr (GPtrArray) levels = wg_mipmaps_generate (fitted, FALSE);

  g_ptr_array_set_size (levels, MIN (max_mips, (int) levels->len));
  wg_image_unref (levels->pdata[0]);
  levels->pdata[0] = wg_image_to_rgba (image);
  return wg_dds_encode (levels, codec);
}
