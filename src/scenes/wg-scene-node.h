/* A Nova world, or a lone OBJ, with a row for each object. Unlike other nodes it can be edited: it
 * shows whichever scene it was last given. */
#pragma once

#include "core/wg-file-node.h"
#include "scenes/wg-scene-capability.h"
#include "scenes/wg-scene.h"

#define WG_TYPE_SCENE_NODE (wg_scene_node_get_type ())
G_DECLARE_FINAL_TYPE (WgSceneNode, wg_scene_node, WG, SCENE_NODE, WgFileNode)

extern const WgFormat wg_scene_format;

/* The one that `node` is, or is in; or NULL. */
WgSceneNode *wg_scene_node_find_above (WgNode *node);
/* It reads the file the first time, and so may block. */
WgScene *wg_scene_node_dup_scene (WgSceneNode *self, GError **error);
/* For the main thread, once it has been read. `remarks` are those on the file, if that was read
 * anew.
 */
void wg_scene_node_show (WgSceneNode *self, WgScene *scene, WgProblems *remarks);
/* Those remarks, and what is wrong with the objects. */
void wg_scene_node_check (WgSceneNode *self, WgProblems *problems);
