/* The page of a font: the user's text set in it, its pages, and the table of its glyphs. A glyph
 * that is picked in either selects its record. */
#pragma once

#include "shell/pages/wg-page.h"

#define WG_TYPE_FONT_PAGE (wg_font_page_get_type ())
G_DECLARE_FINAL_TYPE (WgFontPage, wg_font_page, WG, FONT_PAGE, WgPage)

extern const WgPageInfo wg_font_page_info;
