#include "core/wg-plain-node.h"

#include "core/text/wg-text-node.h"
#include "files/wg-file.h"

#include <glib/gi18n.h>

struct _WgPlainNode
{
  WgNode parent_instance;
  WgSource *source;
  GError *reason;
};

G_DEFINE_FINAL_TYPE (WgPlainNode, wg_plain_node, WG_TYPE_NODE)

static WgSource *
open_source (WgNode *node, GError **error)
{
  WgSource *source = WG_PLAIN_NODE (node)->source;

  return source != NULL ? wg_source_ref (source)
                        : wg_file_open (wg_node_get_info (node)->file, error);
}

static void
inspect (WgNode *node, WgInspection *inspection)
{
  const GError *reason = WG_PLAIN_NODE (node)->reason;
  g_autoptr (GError) error = NULL;
  g_autoptr (WgSource) source = open_source (node, &error);
  /* Text of any kind can be looked at, though there is nothing in it to check or to list. */
  gboolean is_text = source != NULL && inspection->fields != NULL &&
                     wg_node_has_flag (node, WG_NODE_FOREIGN) && wg_text_node_sniff (source);

  if (!is_text && (reason != NULL || error != NULL))
    wg_node_report (node, inspection->problems, reason ?: error);
  else if (!is_text)
    wg_inspection_add_fact (inspection, _ ("Content"), "%s",
                            _ ("Waterglass does not read this kind of file, and shows its bytes."));
  if (error != NULL && !g_error_matches (error, WG_ERROR, WG_ERROR_UNSUPPORTED))
    wg_node_mark_damaged (node);
  if (source == NULL)
    return;

  WgLocation whole = wg_source_get_whole (source);
  wg_inspection_set_bytes (inspection, _ ("File"), &whole);
  if (is_text && wg_text_node_show (node, source, inspection) != NULL)
    wg_field_add (inspection->fields, "Text", "text", &whole);
  wg_field_fill_gaps (inspection->fields, &whole);
}

void
wg_plain_node_explain (WgNode *node, GError **error)
{
  g_return_if_fail (WG_IS_PLAIN_NODE (node));

  const char *path = wg_node_get_info (node)->file;

  if (WG_PLAIN_NODE (node)->reason != NULL)
    {
      g_propagate_error (error, g_error_copy (WG_PLAIN_NODE (node)->reason));
      return;
    }

  g_autoptr (WgSource) source = open_source (node, error);
  WgFileHead head;
  if (source != NULL && wg_file_head_read (&head, source, error))
    wg_sniff_explain_foreign (&head, path, error);
}

static WgTexture *
open_texture (WgNode *node, WgProblems *warnings, GError **error)
{
  wg_plain_node_explain (node, error);
  return NULL;
}

static gboolean
list (WgNode *node, JsonBuilder *builder, WgProblems *warnings, GError **error)
{
  wg_plain_node_explain (node, error);
  return FALSE;
}

static void
wg_plain_node_finalize (GObject *object)
{
  g_clear_pointer (&WG_PLAIN_NODE (object)->source, wg_source_unref);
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
  g_return_val_if_fail (info != NULL && (reason != NULL || (info->flags & WG_NODE_FOREIGN)), NULL);

  WgPlainNode *self = wg_node_new (WG_TYPE_PLAIN_NODE, info);

  self->source = source != NULL ? wg_source_ref (source) : NULL;
  self->reason = reason != NULL ? g_error_copy (reason) : NULL;
  if (!(info->flags & WG_NODE_FOREIGN))
    wg_node_mark_damaged (WG_NODE (self));
  return WG_NODE (self);
}
