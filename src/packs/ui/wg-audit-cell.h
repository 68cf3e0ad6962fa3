/* A cell of the audit's grid: a file before and after, or one frame that stands for an animation.
 */
#pragma once

#include "packs/ui/wg-audit-item.h"

#define WG_TYPE_AUDIT_CELL (wg_audit_cell_get_type ())
G_DECLARE_FINAL_TYPE (WgAuditCell, wg_audit_cell, WG, AUDIT_CELL, GtkBox)

GtkListItemFactory *wg_audit_cell_new_factory (void);
