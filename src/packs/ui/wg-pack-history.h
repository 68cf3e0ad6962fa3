/* What can be undone in a review: mends, and Accept All. It gives the window the action
 * "audit-undo", and forgets everything when another pack is opened. Property: "tooltip". */
#pragma once

#include "packs/build/wg-pack-mend.h"
#include "packs/ui/wg-audit-session.h"

#define WG_TYPE_PACK_HISTORY (wg_pack_history_get_type ())
G_DECLARE_FINAL_TYPE (WgPackHistory, wg_pack_history, WG, PACK_HISTORY, GObject)

/* `session` is borrowed, and must outlive the history's disposal. */
void wg_pack_history_attach (WgPackHistory *self, WgAuditSession *session);
/* Takes ownership of `undo`, and of `files`, which holds the paths of those that were mended. */
void wg_pack_history_add_mend (WgPackHistory *self,
                               const char *label,
                               WgMendUndo *undo,
                               GPtrArray *files);
/* Takes ownership of `items`, the WgAuditItem that were accepted. */
void wg_pack_history_add_accepted (WgPackHistory *self, GPtrArray *items);
