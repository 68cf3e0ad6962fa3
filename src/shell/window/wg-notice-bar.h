/* A sentence above the page about what is wrong with the selected node, or worth knowing. */
#pragma once

#include "shell/pages/wg-page.h"

#define WG_TYPE_NOTICE_BAR (wg_notice_bar_get_type ())
G_DECLARE_FINAL_TYPE (WgNoticeBar, wg_notice_bar, WG, NOTICE_BAR, GtkBox)

void wg_notice_bar_attach (WgNoticeBar *self, WgWorkspace *workspace);
/* Shows why `page` has failed, or else what there is to say of the selected node. */
void wg_notice_bar_update (WgNoticeBar *self, WgPage *page);
