/* The controls that edit the selected object of a scene. */
#pragma once

#include "scenes/ui/wg-scene-manager.h"

#define WG_TYPE_INSPECTOR (wg_inspector_get_type ())
G_DECLARE_FINAL_TYPE (WgInspector, wg_inspector, WG, INSPECTOR, GtkBox)

void wg_inspector_attach (WgInspector *self, WgSceneManager *manager);
/* Shows the manager's object, if there is one. */
void wg_inspector_update (WgInspector *self);
