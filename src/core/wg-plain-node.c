#include "core/wg-plain-node.h"

struct _WgPlainNode
{
  WgFileNode parent_instance;
  GError *reason;
};

G_DEFINE_FINAL_TYPE (WgPlainNode, wg_plain_node, WG_TYPE_FILE_NODE)

static void
inspect (WgNode *node, WgInspection *inspection)
{
  wg_node_report (node, inspection->problems, WG_PLAIN_NODE (node)->reason);
  if (wg_file_node_get_source (node) == NULL)
    return;
  wg_file_node_show_bytes (node, inspection);
  wg_field_fill_gaps (inspection->fields, &inspection->bytes);
}

static WgTexture *
open_texture (WgNode *node, WgProblems *warnings, GError **error)
{
  g_propagate_error (error, g_error_copy (WG_PLAIN_NODE (node)->reason));
  return NULL;
}

static gboolean
list (WgNode *node, JsonBuilder *builder, WgProblems *warnings, GError **error)
{
  g_propagate_error (error, g_error_copy (WG_PLAIN_NODE (node)->reason));
  return FALSE;
}

static void
wg_plain_node_finalize (GObject *object)
{
  g_clear_error (&WG_PLAIN_NODE (object)->reason);
  G_OBJECT_CLASS (wg_plain_node_parent_class)->finalize (object);
}

static void
wg_plain_node_class_init (WgPlainNodeClass *class)
{
  G_OBJECT_CLASS (class)->finalize = wg_plain_node_finalize;
  WG_NODE_CLASS (class)->inspect = inspect;
  WG_NODE_CLASS (class)->open_texture = open_texture;
  WG_NODE_CLASS (class)->list = list;
}

static void
wg_plain_node_init (WgPlainNode *self)
{
}

WgNode *
wg_plain_node_new (const WgNodeInfo *info, WgSource *source, const GError *reason)
{
  WgPlainNode *self = wg_file_node_new (WG_TYPE_PLAIN_NODE, info, source);

  self->reason = g_error_copy (reason);
  wg_node_mark_damaged (WG_NODE (self));
  return WG_NODE (self);
}
