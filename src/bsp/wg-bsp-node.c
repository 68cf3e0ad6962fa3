#include "bsp/wg-bsp-node.h"

#include "bsp/format/wg-bsp-extent.h"
#include "bsp/level/wg-map-level.h"
#include "bsp/wg-lump-node.h"
#include "bsp/wg-map-content.h"
#include "bsp/wg-map-part-node.h"
#include "bsp/wg-map-search.h"
#include "core/level/wg-level-cover.h"

#include <glib/gi18n.h>

struct _WgBspNode
{
  WgFileNode parent_instance;
  WgContext *context;
};

static void
search_inside (WgNode *node, WgSearch *search)
{
  g_autoptr (WgBsp) bsp = wg_bsp_load (wg_file_node_get_source (node), NULL, NULL, NULL);

  if (bsp != NULL)
    wg_map_search (search, bsp);
}

static void
searchable_init (WgSearchableInterface *interface)
{
  interface->search = search_inside;
}

G_DEFINE_FINAL_TYPE_WITH_CODE (WgBspNode,
                               wg_bsp_node,
                               WG_TYPE_FILE_NODE,
                               G_IMPLEMENT_INTERFACE (WG_TYPE_SEARCHABLE, searchable_init))

static void
load_children (WgNode *node)
{
  g_autoptr (WgBsp) bsp = wg_bsp_load (wg_file_node_get_source (node), NULL, NULL, NULL);

  for (int i = 0; bsp != NULL && i < bsp->n_lumps; i++)
    if (wg_lump_is_present (&bsp->lumps[i]))
      wg_node_add_child (node, wg_lump_node_new (bsp, &bsp->lumps[i], WG_BSP_NODE (node)->context));
  if (bsp != NULL)
    wg_map_part_node_add_extras (node, bsp);
}

static void
inspect (WgNode *node, WgInspection *inspection)
{
  WgSource *source = wg_file_node_show_bytes (node, inspection);
  g_autoptr (GError) error = NULL;
  g_autoptr (WgBsp) bsp = wg_bsp_load (source, inspection->fields, inspection->problems, &error);
  int n_used = 0;

  if (bsp == NULL)
    {
      wg_node_report (node, inspection->problems, error);
      return;
    }

  wg_map_content_attach (inspection, bsp)->extents =
      wg_bsp_list_extents (bsp, inspection->problems);
  wg_inspection_set_level (inspection, wg_map_level_source_new (bsp, WG_BSP_NODE (node)->context));
  for (int i = 0; i < bsp->n_lumps; i++)
    {
      n_used += wg_lump_is_present (&bsp->lumps[i]);
      wg_lump_check_length (bsp, &bsp->lumps[i], inspection->problems);
    }
  wg_inspection_add_fact (inspection, _ ("Family"), "%s", bsp->family->name);
  if (bsp->version != 0)
    wg_inspection_add_fact (inspection, _ ("Version"), "%u", bsp->version);
  wg_inspection_add_fact (inspection, _ ("Lumps"), _ ("%d in use, of %d"), n_used, bsp->n_lumps);
}

static WgTexture *
open_cover (WgNode *node)
{
  g_autoptr (WgBsp) bsp = wg_bsp_load (wg_file_node_get_source (node), NULL, NULL, NULL);

  return bsp != NULL && wg_map_has_shapes (bsp) ? wg_level_open_cover (node, bsp->source) : NULL;
}

static WgNode *
find (WgNode *node, const char *key)
{
  g_autoptr (GPtrArray) children = wg_node_load_children (node);

  for (guint i = 0; i < children->len; i++)
    if (WG_IS_LUMP_NODE (children->pdata[i]) &&
        wg_lump_node_get_lump (children->pdata[i])->index == wg_bsp_parse_lump_index (key))
      return g_object_ref (children->pdata[i]);

  /* The names of lumps and textures come before those in the pakfile. */
  WgNode *found = wg_node_find_by_key (node, key);
  for (guint i = 0; i < children->len && found == NULL; i++)
    if (WG_IS_LUMP_NODE (children->pdata[i]))
      found = wg_lump_node_find_packed_file (children->pdata[i], key);
  return found;
}

/* In the directory, a link is a lump's index plus one. */
static WgAddress *
follow (WgNode *node, int link, GError **error)
{
  g_autofree char *key = g_strdup_printf ("%d", link - 1);

  return wg_address_new (wg_node_get_info (node)->file, key);
}

static gboolean
list (WgNode *node, JsonBuilder *builder, WgProblems *warnings, GError **error)
{
  g_autoptr (WgBsp) bsp = wg_bsp_load (wg_file_node_get_source (node), NULL, warnings, error);

  if (bsp == NULL)
    return FALSE;

  g_array_unref (wg_bsp_list_extents (bsp, warnings));
  wg_json_add_text (builder, "format", "bsp");
  wg_json_add_text (builder, "family", bsp->family->name);
  wg_json_add_figure (builder, "version", bsp->version != 0 ? (gint64) bsp->version : -1);
  wg_json_begin_array (builder, "lumps");
  for (const WgLump *lump = bsp->lumps; lump < bsp->lumps + bsp->n_lumps; lump++)
    {
      if (!wg_lump_is_present (lump))
        continue;
      if (lump->error != NULL)
        wg_problems_add_error (warnings, wg_node_get_info (node)->file, lump->name, lump->error);
      wg_lump_check_length (bsp, lump, warnings);
      wg_lump_node_list (builder, bsp, lump);
    }
  json_builder_end_array (builder);
  return TRUE;
}

static void
wg_bsp_node_finalize (GObject *object)
{
  wg_context_unref (WG_BSP_NODE (object)->context);
  G_OBJECT_CLASS (wg_bsp_node_parent_class)->finalize (object);
}

static void
wg_bsp_node_class_init (WgBspNodeClass *class)
{
  WgNodeClass *node_class = WG_NODE_CLASS (class);

  G_OBJECT_CLASS (class)->finalize = wg_bsp_node_finalize;
  node_class->load_children = load_children;
  node_class->inspect = inspect;
  node_class->open_cover = open_cover;
  node_class->find = find;
  node_class->follow = follow;
  node_class->list = list;
}

static void
wg_bsp_node_init (WgBspNode *self)
{
}

static WgNode *
open_bsp_node (WgNodeInfo *info, WgSource *source, WgContext *context, GError **error)
{
  info->kind = _ ("BSP map");
  info->icon = "wg-map-symbolic";
  info->flags |= WG_NODE_HAS_CHILDREN | WG_NODE_NO_GALLERY | WG_NODE_CARRIES_FILES;

  WgBspNode *self = wg_file_node_new (WG_TYPE_BSP_NODE, info, source);
  self->context = wg_context_ref (context);
  return WG_NODE (self);
}

gboolean
wg_node_is_bsp_map (WgNode *node)
{
  return WG_IS_BSP_NODE (node);
}

static WgMatch
match_bsp (const WgCandidate *file)
{
  return wg_bsp_recognise (&file->head) ? WG_MATCH_SHORT_SIGNATURE : WG_MATCH_NONE;
}

const WgFormat wg_bsp_format = { match_bsp, open_bsp_node, "bsp" };
