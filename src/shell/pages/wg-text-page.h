/* The page for any node that has the text capability: its text, with Find, Go to Line, and a search
 * through the other texts of its kind. What is selected in the text selects its bytes. */
#pragma once

#include "shell/pages/wg-page.h"

#define WG_TYPE_TEXT_PAGE (wg_text_page_get_type ())
G_DECLARE_FINAL_TYPE (WgTextPage, wg_text_page, WG, TEXT_PAGE, WgPage)

extern const WgPageInfo wg_text_page_info;
