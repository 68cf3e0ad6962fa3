#include "pictures/wg-picture-nodes.h"

#include "core/pictures/wg-dds-capability.h"
#include "image/dds/wg-direct-texture.h"
#include "image/png/wg-png-texture.h"
#include "image/png/wg-png.h"

#include <glib/gi18n.h>

static WgNode *
new_picture (GType type, const char *kind, WgNodeInfo *info, WgSource *source)
{
  info->kind = kind;
  info->icon = "image-x-generic-symbolic";
  info->flags |= WG_NODE_TEXTURE;
  return wg_file_node_new (type, info, source);
}

static gboolean
list (WgNode *node, JsonBuilder *builder, WgProblems *warnings, GError **error)
{
  g_autoptr (WgTexture) texture = wg_node_open_texture (node, warnings, error);
  g_autofree char *format = g_ascii_strdown (wg_node_get_info (node)->kind, -1);

  if (texture == NULL)
    return FALSE;
  wg_json_add_text (builder, "format", format);
  wg_json_add_text (builder, "pixel_format", texture->format);
  wg_json_begin_array (builder, "mips");
  for (int i = 0; i < texture->n_mips; i++)
    {
      wg_json_begin_object (builder, NULL);
      wg_json_add_int (builder, "width", texture->mips[i].width);
      wg_json_add_int (builder, "height", texture->mips[i].height);
      json_builder_end_object (builder);
    }
  json_builder_end_array (builder);
  return TRUE;
}

struct _WgDdsNode
{
  WgFileNode parent_instance;
};

G_DEFINE_FINAL_TYPE (WgDdsNode, wg_dds_node, WG_TYPE_FILE_NODE)

static void
inspect_dds (WgNode *node, WgInspection *inspection)
{
  WgSource *source = wg_file_node_show_bytes (node, inspection);
  g_autoptr (GError) error = NULL;
  WgDds dds;

  if (!wg_dds_read (&dds, source, inspection->fields, inspection->problems, &error))
    {
      wg_node_report (node, inspection->problems, error);
      return;
    }
  wg_field_fill_gaps (inspection->fields, &inspection->bytes);
  wg_inspection_set_dds (inspection, g_memdup2 (&dds, sizeof dds));
}

static WgTexture *
open_dds (WgNode *node, WgProblems *warnings, GError **error)
{
  return wg_dds_texture_open (wg_file_node_get_source (node), NULL, warnings, error);
}

static void
wg_dds_node_class_init (WgDdsNodeClass *class)
{
  WG_NODE_CLASS (class)->inspect = inspect_dds;
  WG_NODE_CLASS (class)->open_texture = open_dds;
  WG_NODE_CLASS (class)->list = list;
}

static void
wg_dds_node_init (WgDdsNode *self)
{
}

static WgNode *
open_dds_node (WgNodeInfo *info, WgSource *source, WgContext *context, GError **error)
{
  return new_picture (WG_TYPE_DDS_NODE, "DDS", info, source);
}

struct _WgPngNode
{
  WgFileNode parent_instance;
};

G_DEFINE_FINAL_TYPE (WgPngNode, wg_png_node, WG_TYPE_FILE_NODE)

static void
inspect_png (WgNode *node, WgInspection *inspection)
{
  WgSource *source = wg_file_node_show_bytes (node, inspection);
  g_autoptr (GError) error = NULL;
  g_autoptr (WgPng) png = wg_png_read (source, inspection->fields, inspection->problems, &error);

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
open_png (WgNode *node, WgProblems *warnings, GError **error)
{
  return wg_png_texture_open (wg_file_node_get_source (node), warnings, error);
}

static void
wg_png_node_class_init (WgPngNodeClass *class)
{
  WG_NODE_CLASS (class)->inspect = inspect_png;
  WG_NODE_CLASS (class)->open_texture = open_png;
  WG_NODE_CLASS (class)->list = list;
}

static void
wg_png_node_init (WgPngNode *self)
{
}

static WgNode *
open_png_node (WgNodeInfo *info, WgSource *source, WgContext *context, GError **error)
{
  return new_picture (WG_TYPE_PNG_NODE, "PNG", info, source);
}

static WgMatch
match_dds (const WgCandidate *file)
{
  return wg_dds_recognise (&file->head) ? WG_MATCH_SIGNATURE : WG_MATCH_NONE;
}

const WgFormat wg_dds_format = { match_dds, open_dds_node, "dds" };

static WgMatch
match_png (const WgCandidate *file)
{
  return wg_png_recognise (&file->head) ? WG_MATCH_SIGNATURE : WG_MATCH_NONE;
}

const WgFormat wg_png_format = { match_png, open_png_node, "png" };
