/* The edits of one scene, with undo, as the main thread sees them. Whatever reads or writes a file
 * runs on a worker. It follows changes to the scene's files.
 *
 * Signals: "changed", for a new scene, or a new state of saving or following; "notice", with a
 * sentence for the user; "saved", with the path, or with NULL if saving failed. */
#pragma once

#include "scenes/wg-scene.h"

#define WG_TYPE_SCENE_EDITOR (wg_scene_editor_get_type ())
G_DECLARE_FINAL_TYPE (WgSceneEditor, wg_scene_editor, WG, SCENE_EDITOR, GObject)

WgSceneEditor *wg_scene_editor_new (WgScene *scene);
/* Borrowed until the next "changed". */
WgScene *wg_scene_editor_get_scene (WgSceneEditor *self);
/* The latest that was asked for, which may not be in the scene yet. Edits start from this. */
WgNovaWorld *wg_scene_editor_get_world (WgSceneEditor *self);
/* Those on the file, if the editor has read it itself; otherwise NULL. */
WgProblems *wg_scene_editor_get_remarks (WgSceneEditor *self);
/* A sentence, while the file holds something that the editor has not taken over; otherwise NULL. */
const char *wg_scene_editor_get_clash (WgSceneEditor *self);

/* Takes ownership of `world`. `lent` may be NULL. Edits in quick succession with one `gesture`,
 * unless that is NULL, are undone as one. */
void wg_scene_editor_edit (WgSceneEditor *self,
                           WgNovaWorld *world,
                           WgAsset *lent,
                           const char *gesture);
/* For a drag: while it holds, no pause ends a gesture. Each call begins a new undo step. */
void wg_scene_editor_hold_gesture (WgSceneEditor *self, gboolean holds);
/* `direction` is -1 to undo and 1 to redo. */
gboolean wg_scene_editor_can_travel (WgSceneEditor *self, int direction);
void wg_scene_editor_travel (WgSceneEditor *self, int direction);

gboolean wg_scene_editor_is_modified (WgSceneEditor *self);
/* With another `path` than the scene's own, its edits go there, and it is as it was last saved. */
void wg_scene_editor_save (WgSceneEditor *self, const char *path);
/* Back to what was last read or saved. It can be undone. */
void wg_scene_editor_revert (WgSceneEditor *self);

/* Shows `scene`, and takes no edits, until it is called with NULL. It forgets all undo steps. */
void wg_scene_editor_follow (WgSceneEditor *self, WgScene *scene);
gboolean wg_scene_editor_is_following (WgSceneEditor *self);
