/* The bar under a review: stepping through the files, verdicts and notes, with their actions and
 * keys. */
#pragma once

#include "packs/ui/wg-audit-list.h"
#include "packs/ui/wg-pack-history.h"

#define WG_TYPE_VERDICT_BAR (wg_verdict_bar_get_type ())
G_DECLARE_FINAL_TYPE (WgVerdictBar, wg_verdict_bar, WG, VERDICT_BAR, GtkBox)

/* All three are borrowed, and must outlive the bar's disposal. */
void wg_verdict_bar_attach (WgVerdictBar *self,
                            WgAuditSession *session,
                            WgAuditList *list,
                            WgPackHistory *history);
/* Call it when the selection or the view has changed. */
void wg_verdict_bar_follow (WgVerdictBar *self);
