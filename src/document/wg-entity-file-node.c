#include "document/wg-entity-file-node.h"

#include <glib/gi18n.h>

struct _WgEntityFileNode
{
  WgNode parent_instance;
  WgSource *source;
};

G_DEFINE_FINAL_TYPE (WgEntityFileNode, wg_entity_file_node, WG_TYPE_NODE)

WgEntities *
wg_entity_file_node_load (WgEntityFileNode *self, WgProblems *problems)
{
  WgEntities *entities = wg_entities_new ();

  wg_entities_read_file (entities, "file", self->source, problems);
  return entities;
}

static void
inspect (WgNode *node, WgInspection *inspection)
{
  WgLocation whole = wg_source_get_whole (WG_ENTITY_FILE_NODE (node)->source);
  g_autoptr (WgEntities) entities =
      wg_entity_file_node_load (WG_ENTITY_FILE_NODE (node), inspection->problems);

  wg_inspection_set_bytes (inspection, _ ("File"), &whole);
  wg_inspection_add_fact (inspection, _ ("Entities"), "%u", entities->list->len);
  inspection->map.table = wg_entities_tabulate (entities);
  wg_map_content_describe (&inspection->map, inspection->fields);
}

static gboolean
list (WgNode *node, JsonBuilder *builder, WgProblems *warnings, GError **error)
{
  g_autoptr (WgEntities) entities = wg_entity_file_node_load (WG_ENTITY_FILE_NODE (node), warnings);

  wg_json_add_text (builder, "format", "bsp");
  wg_json_add_null (builder, "version");
  wg_json_begin_array (builder, "lumps");
  wg_json_begin_object (builder, NULL);
  wg_json_add_int (builder, "index", 0);
  wg_json_add_text (builder, "name", "ENTITIES");
  wg_json_add_int (builder, "length", wg_node_get_info (node)->size);
  wg_json_add_int (builder, "records", entities->list->len);
  json_builder_end_array (json_builder_end_object (builder));
  return TRUE;
}

/* It answers to the name and number of the lump that it is a part of. */
static WgNode *
find (WgNode *node, const char *key)
{
  return g_ascii_strcasecmp (key, "ENTITIES") == 0 || wg_bsp_parse_lump_index (key) == 0
             ? g_object_ref (node)
             : NULL;
}

static void
wg_entity_file_node_finalize (GObject *object)
{
  wg_source_unref (WG_ENTITY_FILE_NODE (object)->source);
  G_OBJECT_CLASS (wg_entity_file_node_parent_class)->finalize (object);
}

static void
wg_entity_file_node_class_init (WgEntityFileNodeClass *class)
{
  G_OBJECT_CLASS (class)->finalize = wg_entity_file_node_finalize;
  WG_NODE_CLASS (class)->inspect = inspect;
  WG_NODE_CLASS (class)->list = list;
  WG_NODE_CLASS (class)->find = find;
}

static void
wg_entity_file_node_init (WgEntityFileNode *self)
{
}

WgNode *
wg_entity_file_node_new (WgNodeInfo *info, WgSource *source, WgGames *games)
{
  info->kind = _ ("Entities");
  info->icon = "view-list-symbolic";

  WgEntityFileNode *self = wg_node_new (WG_TYPE_ENTITY_FILE_NODE, info);
  self->source = wg_source_ref (source);
  return WG_NODE (self);
}
