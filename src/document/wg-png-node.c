#include "document/wg-png-node.h"

#include "formats/png/wg-png.h"
#include "game/wg-png-texture.h"

#include <glib/gi18n.h>

struct _WgPngNode
{
  WgNode parent_instance;
  WgSource *source;
};

G_DEFINE_FINAL_TYPE (WgPngNode, wg_png_node, WG_TYPE_NODE)

static void
inspect (WgNode *node, WgInspection *inspection)
{
  WgSource *source = WG_PNG_NODE (node)->source;
  WgLocation whole = wg_source_get_whole (source);
  g_autoptr (GError) error = NULL;
  g_autoptr (WgPng) png = wg_png_read (source, inspection->fields, inspection->problems, &error);

  wg_inspection_set_bytes (inspection, _ ("File"), &whole);
  if (png == NULL)
    {
      wg_node_report (node, inspection->problems, error);
      return;
    }
  wg_inspection_add_fact (inspection, _ ("Bits a sample"), "%d", png->depth);
  wg_inspection_add_fact (inspection, _ ("Interlaced"), "%s",
                          png->interlaced ? _ ("Yes") : _ ("No"));
}

static WgTexture *
open_texture (WgNode *node, WgProblems *warnings, GError **error)
{
  return wg_png_texture_open (WG_PNG_NODE (node)->source, warnings, error);
}

static gboolean
list (WgNode *node, JsonBuilder *builder, WgProblems *warnings, GError **error)
{
  g_autoptr (WgTexture) texture = open_texture (node, warnings, error);

  if (texture != NULL)
    wg_formats_list_image (builder, "png", texture);
  return texture != NULL;
}

static void
wg_png_node_finalize (GObject *object)
{
  wg_source_unref (WG_PNG_NODE (object)->source);
  G_OBJECT_CLASS (wg_png_node_parent_class)->finalize (object);
}

static void
wg_png_node_class_init (WgPngNodeClass *class)
{
  G_OBJECT_CLASS (class)->finalize = wg_png_node_finalize;
  WG_NODE_CLASS (class)->inspect = inspect;
  WG_NODE_CLASS (class)->open_texture = open_texture;
  WG_NODE_CLASS (class)->list = list;
}

static void
wg_png_node_init (WgPngNode *self)
{
}

WgNode *
wg_png_node_new (WgNodeInfo *info, WgSource *source, WgGames *games)
{
  info->kind = "PNG";
  info->icon = "image-x-generic-symbolic";
  info->flags |= WG_NODE_TEXTURE;

  WgPngNode *self = wg_node_new (WG_TYPE_PNG_NODE, info);
  self->source = wg_source_ref (source);
  return WG_NODE (self);
}
