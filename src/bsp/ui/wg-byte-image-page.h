/* A lump's bytes as pixels, in a format and at a width that the user chooses. */
#pragma once

#include "shell/pages/wg-page.h"

#define WG_TYPE_BYTE_IMAGE_PAGE (wg_byte_image_page_get_type ())
G_DECLARE_FINAL_TYPE (WgByteImagePage, wg_byte_image_page, WG, BYTE_IMAGE_PAGE, WgPage)

extern const WgPageInfo wg_byte_image_page_info;
