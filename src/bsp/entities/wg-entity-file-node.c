#include "bsp/entities/wg-entity-file-node.h"

#include "base/wg-path.h"
#include "base/wg-text.h"
#include "bsp/entities/wg-entity-table.h"
#include "bsp/entities/wg-entity-text.h"
#include "bsp/wg-map-content.h"
#include "bsp/wg-map-search.h"
#include "core/level/wg-level.h"
#include "files/wg-file.h"

#include <glib/gi18n.h>

struct _WgEntityFileNode
{
  WgFileNode parent_instance;
};

static void
search_inside (WgNode *node, WgSearch *search)
{
  g_autoptr (WgEntities) entities = wg_entity_file_node_load (WG_ENTITY_FILE_NODE (node), NULL);

  wg_map_search_entities (search, NULL, entities);
}

static void
searchable_init (WgSearchableInterface *interface)
{
  interface->search = search_inside;
}

G_DEFINE_FINAL_TYPE_WITH_CODE (WgEntityFileNode,
                               wg_entity_file_node,
                               WG_TYPE_FILE_NODE,
                               G_IMPLEMENT_INTERFACE (WG_TYPE_SEARCHABLE, searchable_init))

WgEntities *
wg_entity_file_node_load (WgEntityFileNode *self, WgProblems *problems)
{
  g_return_val_if_fail (WG_IS_ENTITY_FILE_NODE (self), NULL);

  WgEntities *entities = wg_entities_new ();

  wg_entities_read_file (entities, "file", wg_file_node_get_source (self), problems);
  return entities;
}

/* A partition is called MAP_PART.ent, and lies beside its map. */
static char *
find_map (const char *path)
{
  g_autofree char *folder = g_path_get_dirname (path), *stem = wg_path_dup_stem (path);
  const char *last = strrchr (stem, '_');
  g_autofree char *name =
      last != NULL ? g_strdup_printf ("%.*s.bsp", (int) (last - stem), stem) : NULL;

  return name != NULL ? wg_file_find (folder, name) : NULL;
}

static void
inspect (WgNode *node, WgInspection *inspection)
{
  g_autoptr (WgEntities) entities =
      wg_entity_file_node_load (WG_ENTITY_FILE_NODE (node), inspection->problems);

  wg_file_node_show_bytes (node, inspection);
  wg_inspection_add_fact (inspection, _ ("Entities"), "%u", entities->list->len);
  wg_map_content_attach (inspection, NULL);

  char *map = find_map (wg_node_get_info (node)->file);
  if (map != NULL)
    wg_inspection_set_level_path (inspection, map);
  wg_map_content_set_table (inspection, wg_entities_tabulate (entities));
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
wg_entity_file_node_class_init (WgEntityFileNodeClass *class)
{
  WG_NODE_CLASS (class)->inspect = inspect;
  WG_NODE_CLASS (class)->list = list;
  WG_NODE_CLASS (class)->find = find;
  WG_NODE_CLASS (class)->follow = wg_map_content_follow;
}

static void
wg_entity_file_node_init (WgEntityFileNode *self)
{
}

static WgNode *
open_entity_file_node (WgNodeInfo *info, WgSource *source, WgContext *context, GError **error)
{
  info->kind = _ ("Entities");
  info->icon = "view-list-symbolic";
  return wg_file_node_new (WG_TYPE_ENTITY_FILE_NODE, info, source);
}

static WgMatch
match_entity_file (const WgCandidate *file)
{
  /* Entity text has no signature. */
  return wg_text_case_equal (wg_path_get_extension (file->path), "ent") ? WG_MATCH_CERTAIN
                                                                        : WG_MATCH_NONE;
}

const WgFormat wg_entity_file_format = { match_entity_file, open_entity_file_node };
