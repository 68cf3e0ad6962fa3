#include "document/wg-dds-node.h"

#include "game/wg-direct-texture.h"
#include "game/wg-pack.h"

#include <glib/gi18n.h>

struct _WgDdsNode
{
  WgNode parent_instance;
  WgSource *source;
};

G_DEFINE_FINAL_TYPE (WgDdsNode, wg_dds_node, WG_TYPE_NODE)

static void
inspect (WgNode *node, WgInspection *inspection)
{
  WgLocation whole = wg_source_get_whole (WG_DDS_NODE (node)->source);
  g_autoptr (GError) error = NULL;
  WgDds dds;

  wg_inspection_set_bytes (inspection, _ ("File"), &whole);
  if (!wg_dds_read (&dds, whole.source, inspection->fields, inspection->problems, &error))
    {
      wg_node_report (node, inspection->problems, error);
      return;
    }
  wg_field_fill_gaps (inspection->fields, &whole);
  wg_inspection_add_fact (inspection, _ ("As a replacement in OpenHP1"), "%s",
                          wg_pack_check_header (&dds, &error) ? _ ("The format is accepted.")
                                                              : error->message);
}

static WgTexture *
open_texture (WgNode *node, WgProblems *warnings, GError **error)
{
  return wg_dds_texture_open (WG_DDS_NODE (node)->source, NULL, warnings, error);
}

static gboolean
list (WgNode *node, JsonBuilder *builder, WgProblems *warnings, GError **error)
{
  g_autoptr (WgTexture) texture = open_texture (node, warnings, error);

  if (texture != NULL)
    wg_formats_list_image (builder, "dds", texture);
  return texture != NULL;
}

static void
wg_dds_node_finalize (GObject *object)
{
  wg_source_unref (WG_DDS_NODE (object)->source);
  G_OBJECT_CLASS (wg_dds_node_parent_class)->finalize (object);
}

static void
wg_dds_node_class_init (WgDdsNodeClass *class)
{
  G_OBJECT_CLASS (class)->finalize = wg_dds_node_finalize;
  WG_NODE_CLASS (class)->inspect = inspect;
  WG_NODE_CLASS (class)->open_texture = open_texture;
  WG_NODE_CLASS (class)->list = list;
}

static void
wg_dds_node_init (WgDdsNode *self)
{
}

WgNode *
wg_dds_node_new (WgNodeInfo *info, WgSource *source, WgGames *games)
{
  info->kind = "DDS";
  info->icon = "image-x-generic-symbolic";
  info->flags |= WG_NODE_TEXTURE;

  WgDdsNode *self = wg_node_new (WG_TYPE_DDS_NODE, info);
  self->source = wg_source_ref (source);
  return WG_NODE (self);
}
