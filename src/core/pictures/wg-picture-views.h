/* The views of a WgPicture. In all of them a mip's panel has the mip's number as its id. */
#pragma once

#include "image/wg-picture.h"
#include "render/view/wg-view.h"

/* The swatches, as 16 x 16 texels. */
#define WG_PANEL_PALETTE 100
#define WG_PALETTE_SIDE 16

extern const WgView wg_texture_view;
extern const WgView wg_mips_view;
extern const WgView wg_palette_view;

/* The settings' mip, or the nearest that the picture has. */
int wg_picture_views_get_mip (const WgPicture *picture, const WgViewSettings *settings);
void wg_picture_views_probe (GStrvBuilder *line,
                             gconstpointer subject,
                             const WgViewSettings *settings,
                             WgSpot spot);
