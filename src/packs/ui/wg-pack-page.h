/* A game's texture pack in three steps: Export, Build and Review. The page chooses the target and
 * the pack, which HD and Compare then follow too. */
#pragma once

#include "shell/pages/wg-page.h"

#define WG_TYPE_PACK_PAGE (wg_pack_page_get_type ())
G_DECLARE_FINAL_TYPE (WgPackPage, wg_pack_page, WG, PACK_PAGE, WgPage)

extern const WgPageInfo wg_pack_page_info;
