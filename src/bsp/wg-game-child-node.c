#include "bsp/wg-game-child-node.h"

#include "bsp/wg-map-content.h"

#include <glib/gi18n.h>
#include <inttypes.h>

struct _WgGameChildNode
{
  WgNode parent_instance;
  WgBsp *bsp;
  WgGameLump *game;
  guint row;
  gboolean lists_models;
};

G_DEFINE_FINAL_TYPE (WgGameChildNode, wg_game_child_node, WG_TYPE_NODE)

static void
inspect_props (WgGameChildNode *self, const WgStaticProps *props, WgInspection *inspection)
{
  WgTable *table = self->lists_models ? props->models : props->props;

  wg_inspection_set_bytes (inspection, _ ("Lump"),
                           self->lists_models ? &table->data : &props->bytes);
  wg_map_content_set_table (inspection, wg_table_ref (table));
  wg_inspection_add_fact (inspection, _ ("Static props"), "%" PRId64, props->props->n_rows);
  wg_inspection_add_fact (inspection, _ ("Models"), "%" PRId64, props->models->n_rows);
  if (!self->lists_models)
    wg_map_content_lead_to_level (inspection, self->bsp);
  if (props->caveat != NULL && !self->lists_models)
    wg_inspection_add_fact (inspection, _ ("Fields"), "%s", props->caveat);
}

static void
inspect (WgNode *node, WgInspection *inspection)
{
  WgGameChildNode *self = WG_GAME_CHILD_NODE (node);
  const WgGameChild *child = &g_array_index (self->game->children, WgGameChild, self->row);
  WgMapContent *map = wg_map_content_attach (inspection, self->bsp);
  WgLocation data, entry = wg_table_locate_row (self->game->entries, self->row);
  g_autoptr (GError) error = NULL, props_error = NULL;

  if (g_str_equal (child->key, WG_STATIC_PROPS_ID) && child->length > 0)
    map->props = wg_static_props_read (
        self->bsp, child, self->lists_models ? NULL : inspection->fields, &props_error);

  g_autoptr (WgSource) source =
      map->props == NULL ? wg_game_child_open (child, &data, &error) : NULL;
  if (map->props != NULL)
    inspect_props (self, map->props, inspection);
  else if (source != NULL)
    {
      wg_inspection_set_bytes (inspection, _ ("Lump"), &data);
      wg_map_content_set_table (inspection, NULL);
    }
  /* Games change the props' form without saying so, so that is no sign of damage. */
  if (error != NULL)
    wg_node_report (node, inspection->problems, error);
  else if (props_error != NULL)
    wg_problems_add (inspection->problems, WG_SEVERITY_WARNING, wg_node_get_info (node)->file,
                     child->id, wg_error_get_offset (props_error), "%s", props_error->message);
  if (inspection->bytes.source != NULL)
    wg_field_fill_gaps (inspection->fields, &inspection->bytes);
  wg_inspection_add_fact (inspection, _ ("Version"), "%u", child->version);
  if (child->is_packed && child->stored.source != NULL)
    wg_inspection_add_place (inspection, _ ("Packed bytes"), &child->stored);
  wg_inspection_add_place (inspection, _ ("Its row in the directory"), &entry);
}

static void
wg_game_child_node_finalize (GObject *object)
{
  WgGameChildNode *self = WG_GAME_CHILD_NODE (object);

  wg_game_lump_unref (self->game);
  wg_bsp_unref (self->bsp);
  G_OBJECT_CLASS (wg_game_child_node_parent_class)->finalize (object);
}

static void
wg_game_child_node_class_init (WgGameChildNodeClass *class)
{
  G_OBJECT_CLASS (class)->finalize = wg_game_child_node_finalize;
  WG_NODE_CLASS (class)->inspect = inspect;
  WG_NODE_CLASS (class)->follow = wg_map_content_follow;
}

static void
wg_game_child_node_init (WgGameChildNode *self)
{
}

static WgGameChildNode *
add_node (WgNode *parent, WgNodeInfo info, WgBsp *bsp, WgGameLump *game, guint row)
{
  info.file = wg_node_get_info (parent)->file;

  WgGameChildNode *self = wg_node_new (WG_TYPE_GAME_CHILD_NODE, &info);
  self->bsp = wg_bsp_ref (bsp);
  self->game = wg_game_lump_ref (game);
  self->row = row;
  wg_node_add_child (parent, self);
  return self;
}

void
wg_game_child_node_add_all (WgNode *parent, WgBsp *bsp, const WgLump *lump, const WgLocation *data)
{
  g_return_if_fail (WG_IS_NODE (parent));

  g_autoptr (WgGameLump) game = wg_game_lump_read (bsp, lump, data, NULL);
  for (guint row = 0; game != NULL && row < game->children->len; row++)
    {
      const WgGameChild *child = &g_array_index (game->children, WgGameChild, row);

      if (*child->id == '\0')
        continue;
      add_node (parent,
                (WgNodeInfo){ child->id, wg_game_child_describe (child) ?: _ ("Game lump"),
                              "wg-object-symbolic", .key = child->key, .size = child->length },
                bsp, game, row);
      if (g_str_equal (child->key, WG_STATIC_PROPS_ID) && child->length > 0)
        add_node (parent,
                  (WgNodeInfo){ WG_PROP_MODELS_KEY, _ ("List"), "view-list-symbolic",
                                .key = WG_PROP_MODELS_KEY, .size = -1 },
                  bsp, game, row)
            ->lists_models = TRUE;
    }
}
