/* Mending in a review. It shows the selected file before and after, and then mends that one or all
 * that have the fault. The bar is visible while it shows that. Signal: "closed". */
#pragma once

#include "packs/ui/wg-audit-list.h"
#include "packs/ui/wg-compare-pane.h"
#include "packs/ui/wg-pack-history.h"

#define WG_TYPE_MEND_BAR (wg_mend_bar_get_type ())
G_DECLARE_FINAL_TYPE (WgMendBar, wg_mend_bar, WG, MEND_BAR, GtkBox)

/* All four are borrowed, and must outlive the bar's disposal. */
void wg_mend_bar_attach (WgMendBar *self,
                         WgAuditSession *session,
                         WgAuditList *list,
                         WgComparePane *pane,
                         WgPackHistory *history);
/* Hides it without a signal, for when the pane is about to show something else. */
void wg_mend_bar_hide (WgMendBar *self);
