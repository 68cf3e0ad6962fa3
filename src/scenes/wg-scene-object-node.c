#include "scenes/wg-scene-object-node.h"

#include "scenes/wg-scene-capability.h"

#include <glib/gi18n.h>

struct _WgSceneObjectNode
{
  WgNode parent_instance;
  int id;
  WgSceneFunc dup_scene;
  WgNovaType type;
};

G_DEFINE_FINAL_TYPE (WgSceneObjectNode, wg_scene_object_node, WG_TYPE_NODE)

const char *
wg_nova_type_get_title (WgNovaType type)
{
  static const char *const titles[] = {
    N_ ("Cube"),  N_ ("Ramp"),   N_ ("Pyramid"),      N_ ("Cylinder"),
    N_ ("Cone"),  N_ ("Sphere"), N_ ("Flat Picture"), N_ ("Mesh"),
    N_ ("Light"), N_ ("Camera"), N_ ("Platform"),     N_ ("Unknown"),
  };

  return _ (titles[type]);
}

WgAddress *
wg_scene_object_node_make_address (const char *file, int id)
{
  g_autofree char *key = g_strdup_printf (":%d", id);

  return wg_address_new (file, key);
}

int
wg_scene_object_node_get_id (WgSceneObjectNode *self)
{
  return self->id;
}

gboolean
wg_scene_object_node_suits (WgSceneObjectNode *self, const WgNovaObject *object)
{
  return self->type == object->type &&
         g_str_equal (wg_node_get_info (WG_NODE (self))->name, object->label);
}

/* `object` gets NULL if an edit has removed it meanwhile. */
static WgScene *
dup_scene (WgNode *node, const WgNovaObject **object)
{
  WgScene *scene = WG_SCENE_OBJECT_NODE (node)->dup_scene (wg_node_get_parent (node));

  *object = wg_nova_world_find (scene->world, WG_SCENE_OBJECT_NODE (node)->id);
  return scene;
}

static void
inspect (WgNode *node, WgInspection *inspection)
{
  const WgNovaObject *object;
  g_autoptr (WgScene) scene = dup_scene (node, &object);
  WgSource *source = scene->world->source;

  wg_inspection_set_scene (inspection, wg_scene_ref (scene));
  if (object == NULL)
    return;
  if (source != NULL && object->json->size > 0)
    wg_inspection_set_bytes (inspection, _ ("Object"),
                             &(WgLocation){ source, object->json->offset, object->json->size });
  wg_json_describe (object->json, source, inspection->fields);
  wg_scene_check (scene, object, inspection->problems);

  const WgAsset *texture = wg_scene_get_asset (scene, object, WG_ASSET_TEXTURE);
  const WgMesh *mesh = object->type <= WG_NOVA_MESH ? wg_scene_get_mesh (scene, object) : NULL;
  wg_inspection_add_fact (inspection, _ ("Id"), "%d", object->id);
  if (mesh != NULL)
    wg_inspection_add_fact (inspection, _ ("Triangles"), "%u", mesh->triangles->len);
  if (texture != NULL && texture->image != NULL)
    wg_inspection_add_fact (inspection, _ ("Texture"), "%d × %d", texture->image->width,
                            texture->image->height);
}

static void
list_relations (WgNode *node, gboolean users, GPtrArray *relations, GCancellable *cancellable)
{
  const WgNovaObject *object;
  g_autoptr (WgScene) scene = dup_scene (node, &object);

  for (int kind = 0; kind < WG_N_ASSET_KINDS && object != NULL && !users; kind++)
    {
      const WgAsset *asset = wg_scene_get_asset (scene, object, kind);

      if (asset != NULL && asset->source != NULL)
        wg_relations_add (relations, wg_source_get_name (asset->source),
                          kind == WG_ASSET_TEXTURE ? _ ("Texture") : _ ("Mesh"),
                          wg_address_new (wg_source_get_path (asset->source), NULL));
    }
}

static void
wg_scene_object_node_class_init (WgSceneObjectNodeClass *class)
{
  WG_NODE_CLASS (class)->inspect = inspect;
  WG_NODE_CLASS (class)->list_relations = list_relations;
}

static void
wg_scene_object_node_init (WgSceneObjectNode *self)
{
}

WgNode *
wg_scene_object_node_new (const WgScene *scene,
                          const WgNovaObject *object,
                          WgSceneFunc dup_parent_scene)
{
  g_autoptr (WgAddress) address = wg_scene_object_node_make_address (scene->path, object->id);
  const char *icon = object->type == WG_NOVA_LIGHT    ? "display-brightness-symbolic"
                     : object->type == WG_NOVA_CAMERA ? "camera-video-symbolic"
                                                      : "wg-shape-symbolic";
  WgSceneObjectNode *self =
      wg_node_new (WG_TYPE_SCENE_OBJECT_NODE,
                   &(WgNodeInfo){ object->label, wg_nova_type_get_title (object->type), icon,
                                  scene->path, address->key, -1 });

  self->dup_scene = dup_parent_scene;
  self->id = object->id;
  self->type = object->type;
  return WG_NODE (self);
}
