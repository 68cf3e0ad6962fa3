/* Thumbnails of the textures in a package or group, or a cover card for each file in a folder. */
#pragma once

#include "shell/pages/wg-page.h"

#define WG_TYPE_GALLERY_PAGE (wg_gallery_page_get_type ())
G_DECLARE_FINAL_TYPE (WgGalleryPage, wg_gallery_page, WG, GALLERY_PAGE, WgPage)

extern const WgPageInfo wg_gallery_page_info;
