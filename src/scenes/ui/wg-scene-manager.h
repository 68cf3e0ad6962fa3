/* The scenes that one window is editing. Edits outlast moving the selection and reloading, and the
 * tree follows them. It has the window's actions that edit and save.
 *
 * Signal: "changed", when the selection or the scene that it is in has. */
#pragma once

#include "scenes/wg-scene-editor.h"
#include "shell/wg-workspace.h"

#define WG_TYPE_SCENE_MANAGER (wg_scene_manager_get_type ())
G_DECLARE_FINAL_TYPE (WgSceneManager, wg_scene_manager, WG, SCENE_MANAGER, GObject)

/* The workspace's own, borrowed. The window makes it before any page. */
WgSceneManager *wg_scene_manager_get (WgWorkspace *workspace);
WgSceneManager *wg_scene_manager_get_for_window (GtkWindow *window);
WgWorkspace *wg_scene_manager_get_workspace (WgSceneManager *self);
GtkWindow *wg_scene_manager_get_window (WgSceneManager *self);

/* Of the scene that the selection is in, or else was last in; borrowed, and may be NULL. */
WgSceneEditor *wg_scene_manager_get_editor (WgSceneManager *self);
gboolean wg_scene_manager_is_in_scene (WgSceneManager *self);
/* The object that is, or was last, selected in that scene, with every edit so far; or NULL. */
WgNovaObject *wg_scene_manager_get_object (WgSceneManager *self);
/* A new reference to the one editor for the path of `scene`, which starts from `scene` if it is
 * new. */
WgSceneEditor *wg_scene_manager_dup_editor_for (WgSceneManager *self, WgScene *scene);
/* One with unsaved edits, borrowed, or NULL. */
WgSceneEditor *wg_scene_manager_find_modified (WgSceneManager *self);

/* Selects an object of the scene, once the edits so far have arrived. WG_NO_OBJECT is the scene. */
void wg_scene_manager_select (WgSceneManager *self, int id);
/* Edits the object. Takes ownership of `value`. `lent` may be NULL. */
void wg_scene_manager_set (WgSceneManager *self,
                           const char *key,
                           WgJsonValue *value,
                           WgAsset *lent);
