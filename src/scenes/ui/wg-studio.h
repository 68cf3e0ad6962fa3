/* The scenes that one window is editing. Edits outlast moving the selection and reloading, and the
 * tree follows them. It has the window's actions that edit and save.
 *
 * Signal: "changed", when the selection or the scene that it is in has. */
#pragma once

#include "scenes/wg-scene-editor.h"
#include "shell/wg-workspace.h"

#define WG_TYPE_STUDIO (wg_studio_get_type ())
G_DECLARE_FINAL_TYPE (WgStudio, wg_studio, WG, STUDIO, GObject)

/* The workspace's own, borrowed. The window makes it before any page. */
WgStudio *wg_studio_get (WgWorkspace *workspace);
WgStudio *wg_studio_get_for_window (GtkWindow *window);
WgWorkspace *wg_studio_get_workspace (WgStudio *self);
GtkWindow *wg_studio_get_window (WgStudio *self);

/* Of the scene that the selection is in, or else was last in; borrowed, and may be NULL. */
WgSceneEditor *wg_studio_get_editor (WgStudio *self);
gboolean wg_studio_is_in_scene (WgStudio *self);
/* The object that is, or was last, selected in that scene, with every edit so far; or NULL. */
WgNovaObject *wg_studio_get_object (WgStudio *self);
/* A new reference to the one editor for the path of `scene`, which starts from `scene` if it is
 * new. */
WgSceneEditor *wg_studio_dup_editor_for (WgStudio *self, WgScene *scene);
/* One with unsaved edits, borrowed, or NULL. */
WgSceneEditor *wg_studio_find_modified (WgStudio *self);

/* Selects an object of the scene, once the edits so far have arrived. WG_NO_OBJECT is the scene. */
void wg_studio_select (WgStudio *self, int id);
/* Edits the object. Takes ownership of `value`. `lent` may be NULL. */
void wg_studio_set (WgStudio *self, const char *key, WgJsonValue *value, WgAsset *lent);
