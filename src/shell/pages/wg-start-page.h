/* What an empty window shows: the ways to open something, the games found, and what was recent. */
#pragma once

#include <adwaita.h>

#define WG_TYPE_START_PAGE (wg_start_page_get_type ())
G_DECLARE_FINAL_TYPE (WgStartPage, wg_start_page, WG, START_PAGE, AdwBin)
