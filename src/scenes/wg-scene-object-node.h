/* One object of a scene, or its platform. It knows only its id, and asks its scene for the rest. */
#pragma once

#include "core/wg-node.h"
#include "scenes/wg-scene.h"

#define WG_TYPE_SCENE_OBJECT_NODE (wg_scene_object_node_get_type ())
G_DECLARE_FINAL_TYPE (WgSceneObjectNode, wg_scene_object_node, WG, SCENE_OBJECT_NODE, WgNode)

/* Gives a new reference on the scene that `parent` shows now. */
typedef WgScene *(*WgSceneFunc) (WgNode *parent);

WgNode *wg_scene_object_node_new (const WgScene *scene,
                                  const WgNovaObject *object,
                                  WgSceneFunc dup_parent_scene);
int wg_scene_object_node_get_id (WgSceneObjectNode *self);
/* Whether its row still says the right name and type for `object`. */
gboolean wg_scene_object_node_suits (WgSceneObjectNode *self, const WgNovaObject *object);
WgAddress *wg_scene_object_node_make_address (const char *file, int id);

/* Translated: "Flat Picture". */
const char *wg_nova_type_get_title (WgNovaType type);
