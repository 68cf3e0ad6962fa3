/* The texture, mip chain and palette pages: one class, with the controls that suit each view. */
#pragma once

#include "shell/pages/wg-page.h"

#define WG_TYPE_PICTURE_PAGE (wg_picture_page_get_type ())
G_DECLARE_FINAL_TYPE (WgPicturePage, wg_picture_page, WG, PICTURE_PAGE, WgPage)

extern const WgPageInfo wg_texture_page_info;
extern const WgPageInfo wg_mips_page_info;
extern const WgPageInfo wg_palette_page_info;
