/* A pairing with its controls, figures and findings, for the comparison page and for the audit.
 * Signal: "file-changed", once the file that the pairing watches has been saved anew. */
#pragma once

#include "packs/wg-compare-view.h"
#include "shell/wg-workspace.h"
#include "shell/widgets/wg-viewport.h"

#define WG_TYPE_COMPARE_PANE (wg_compare_pane_get_type ())
G_DECLARE_FINAL_TYPE (WgComparePane, wg_compare_pane, WG, COMPARE_PANE, GtkBox)

/* `controls`, if not NULL, go first in its toolbar. */
void wg_compare_pane_attach (WgComparePane *self, WgWorkspace *workspace, GtkWidget *controls);
/* Takes ownership of `pairing`, which may be NULL. Unless `keep_place`, it goes back to mip 0,
 * fitted. */
void wg_compare_pane_show (WgComparePane *self, WgPairing *pairing, gboolean keep_place);
/* Gives the findings of the next pairing that is shown a button for "win.audit-mend". */
void wg_compare_pane_offer_mends (WgComparePane *self);
WgViewport *wg_compare_pane_get_viewport (WgComparePane *self);
const WgCompareScene *wg_compare_pane_get_scene (WgComparePane *self);
/* The difference on show, or else the other picture. A new reference, or NULL. */
WgImage *wg_compare_pane_dup_image (WgComparePane *self);
