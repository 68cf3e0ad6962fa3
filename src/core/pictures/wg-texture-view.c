/* One mip, as large as will fit. */
#include "core/pictures/wg-picture-views.h"

static void
compose (WgCanvas *canvas, gconstpointer subject, const WgViewSettings *settings)
{
  const WgPicture *picture = subject;
  int mip = wg_picture_views_get_mip (picture, settings);
  WgImage *image = picture->mips[mip];

  if (image == NULL)
    return;
  wg_view_add_image (canvas, wg_canvas_get_area (canvas), mip, image, image->width, image->height,
                     settings, picture->texture->mask_index);
  wg_canvas_mark (canvas, settings->texel);
}

const WgView wg_texture_view = { "texture", compose, wg_picture_views_probe };
