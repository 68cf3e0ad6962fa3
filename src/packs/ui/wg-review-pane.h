/* The review of a pack: its files as a table beside the comparison, as a grid, or as coverage. */
#pragma once

#include "packs/ui/wg-audit-session.h"
#include "packs/ui/wg-compare-pane.h"

#define WG_TYPE_REVIEW_PANE (wg_review_pane_get_type ())
G_DECLARE_FINAL_TYPE (WgReviewPane, wg_review_pane, WG, REVIEW_PANE, GtkBox)

/* Takes a reference on `session`, whose workspace must be set. */
void wg_review_pane_attach (WgReviewPane *self, WgAuditSession *session);
/* Returns the comparison's viewport, which is borrowed. */
WgViewport *wg_review_pane_get_viewport (WgReviewPane *self);
