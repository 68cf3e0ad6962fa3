/* The selected node's fields as a tree: name, value, type, offset and size. */
#pragma once

#include "shell/wg-workspace.h"

#define WG_TYPE_FIELDS_PANE (wg_fields_pane_get_type ())
G_DECLARE_FINAL_TYPE (WgFieldsPane, wg_fields_pane, WG, FIELDS_PANE, AdwBin)

void wg_fields_pane_attach (WgFieldsPane *self, WgWorkspace *workspace);
/* The field of the highlighted row, or NULL. */
const WgField *wg_fields_pane_get_selected (WgFieldsPane *self);
