/* The texture slots of a mesh, each of which can take another texture, over the UV layout of the
 * one that is selected. It acts through the window's actions "mesh-slot", "mesh-skin" and
 * "mesh-triangle". */
#pragma once

#include "shell/wg-workspace.h"
#include "unreal/meshes/wg-mesh-view.h"

#define WG_TYPE_SLOT_PANEL (wg_slot_panel_get_type ())
G_DECLARE_FINAL_TYPE (WgSlotPanel, wg_slot_panel, WG, SLOT_PANEL, GtkBox)

/* `view` is borrowed until the next call, and may be NULL. Call it again after the mesh, the slot,
 * the selected triangle or the textures have changed. */
void wg_slot_panel_show (WgSlotPanel *self, const WgMeshViewSettings *view);
