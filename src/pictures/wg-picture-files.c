#include "pictures/wg-picture-files.h"

#include "core/pictures/wg-dds-capability.h"
#include "image/png/wg-png.h"
#include "image/vtf/wg-vtf.h"
#include "image/wg-picture-formats.h"
#include "pictures/wg-vtf-node.h"

#include <glib/gi18n.h>

G_DECLARE_FINAL_TYPE (WgDdsNode, wg_dds_node, WG, DDS_NODE, WgPictureNode)

struct _WgDdsNode
{
  WgPictureNode parent_instance;
};

G_DEFINE_FINAL_TYPE (WgDdsNode, wg_dds_node, WG_TYPE_PICTURE_NODE)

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

static void
wg_dds_node_class_init (WgDdsNodeClass *class)
{
  WG_NODE_CLASS (class)->inspect = inspect_dds;
}

static void
wg_dds_node_init (WgDdsNode *self)
{
}

G_DECLARE_FINAL_TYPE (WgPngNode, wg_png_node, WG, PNG_NODE, WgPictureNode)

struct _WgPngNode
{
  WgPictureNode parent_instance;
};

G_DEFINE_FINAL_TYPE (WgPngNode, wg_png_node, WG_TYPE_PICTURE_NODE)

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

static void
wg_png_node_class_init (WgPngNodeClass *class)
{
  WG_NODE_CLASS (class)->inspect = inspect_png;
}

static void
wg_png_node_init (WgPngNode *self)
{
}

static WgMatch
match (const WgCandidate *file)
{
  static const WgMatch matches[] = { [WG_PICTURE_BY_NAME] = WG_MATCH_LIKELY,
                                     [WG_PICTURE_BY_SIGNATURE] = WG_MATCH_SIGNATURE,
                                     [WG_PICTURE_BY_DIRECTORY] = WG_MATCH_CERTAIN };
  const WgPictureFormat *format = wg_picture_formats_detect (file->source, &file->head);

  return format != NULL ? matches[format->evidence] : WG_MATCH_NONE;
}

static WgNode *
open_picture (WgNodeInfo *info, WgSource *source, WgContext *context, GError **error)
{
  WgFileHead head;

  if (!wg_file_head_read (&head, source, error))
    return NULL;

  const WgPictureFormat *format = wg_picture_formats_detect (source, &head);
  if (format == NULL)
    {
      wg_sniff_explain (&head, info->file, error);
      return NULL;
    }
  if (format == &wg_vtf_format)
    return wg_vtf_node_new (info, source, context);
  return wg_picture_node_new (format == &wg_dds_picture_format   ? wg_dds_node_get_type ()
                              : format == &wg_png_picture_format ? wg_png_node_get_type ()
                                                                 : WG_TYPE_PICTURE_NODE,
                              format, info, source, context);
}

static gboolean
claims_name (const char *path)
{
  return wg_picture_formats_find_by_name (path) != NULL;
}

const WgFormat wg_picture_file_format = { match, open_picture, NULL, claims_name };
