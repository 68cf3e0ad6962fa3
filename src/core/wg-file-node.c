#include "core/wg-file-node.h"

#include <glib/gi18n.h>

typedef struct
{
  WgSource *source;
} WgFileNodePrivate;

G_DEFINE_ABSTRACT_TYPE_WITH_PRIVATE (WgFileNode, wg_file_node, WG_TYPE_NODE)

static WgFileNodePrivate *
get_private (gpointer node)
{
  return wg_file_node_get_instance_private (node);
}

gpointer
wg_file_node_new (GType type, const WgNodeInfo *info, WgSource *source)
{
  g_return_val_if_fail (g_type_is_a (type, WG_TYPE_FILE_NODE) && source != NULL, NULL);

  gpointer node = wg_node_new (type, info);

  get_private (node)->source = wg_source_ref (source);
  return node;
}

WgSource *
wg_file_node_get_source (gpointer node)
{
  g_return_val_if_fail (WG_IS_FILE_NODE (node), NULL);

  return get_private (node)->source;
}

WgSource *
wg_file_node_show_bytes (WgNode *node, WgInspection *inspection)
{
  g_return_val_if_fail (WG_IS_FILE_NODE (node) && inspection != NULL, NULL);

  WgLocation whole = wg_source_get_whole (get_private (node)->source);

  wg_inspection_set_bytes (inspection, _ ("File"), &whole);
  return whole.source;
}

static void
wg_file_node_finalize (GObject *object)
{
  g_clear_pointer (&get_private (object)->source, wg_source_unref);
  G_OBJECT_CLASS (wg_file_node_parent_class)->finalize (object);
}

static void
wg_file_node_class_init (WgFileNodeClass *class)
{
  G_OBJECT_CLASS (class)->finalize = wg_file_node_finalize;
}

static void
wg_file_node_init (WgFileNode *self)
{
}
