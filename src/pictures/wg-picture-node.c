#include "pictures/wg-picture-node.h"

#include "core/wg-game-files.h"

#include <glib/gi18n.h>

typedef struct
{
  const WgPictureFormat *format;
  WgContext *context;
} WgPictureNodePrivate;

G_DEFINE_TYPE_WITH_PRIVATE (WgPictureNode, wg_picture_node, WG_TYPE_FILE_NODE)

static WgPictureNodePrivate *
get_private (gpointer node)
{
  return wg_picture_node_get_instance_private (node);
}

static void
inspect (WgNode *node, WgInspection *inspection)
{
  WgSource *source = wg_file_node_show_bytes (node, inspection);
  g_autoptr (GError) error = NULL;
  g_autoptr (WgTexture) texture =
      get_private (node)->format->open (source, inspection->fields, inspection->problems, &error);

  if (texture == NULL)
    wg_node_report (node, inspection->problems, error);
  else
    wg_field_fill_gaps (inspection->fields, &inspection->bytes);
}

static WgTexture *
open_texture (WgNode *node, WgProblems *warnings, GError **error)
{
  WgPictureNodePrivate *priv = get_private (node);
  WgTexture *texture = priv->format->open (wg_file_node_get_source (node), NULL, warnings, error);

  if (texture != NULL)
    wg_palette_finder_apply (wg_game_files_get_palettes (priv->context), texture);
  return texture;
}

static gboolean
list (WgNode *node, JsonBuilder *builder, WgProblems *warnings, GError **error)
{
  g_autoptr (WgTexture) texture = wg_node_open_texture (node, warnings, error);

  if (texture == NULL)
    return FALSE;
  wg_json_add_text (builder, "format", get_private (node)->format->id);
  wg_json_add_text (builder, "pixel_format", texture->format);
  if (texture->game_palette != WG_GAME_PALETTE_NONE)
    wg_json_add_text (builder, "palette",
                      texture->palette != NULL && texture->palette->data.source != NULL
                          ? wg_source_get_path (texture->palette->data.source)
                          : NULL);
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

static void
wg_picture_node_finalize (GObject *object)
{
  wg_context_unref (get_private (object)->context);
  G_OBJECT_CLASS (wg_picture_node_parent_class)->finalize (object);
}

static void
wg_picture_node_class_init (WgPictureNodeClass *class)
{
  G_OBJECT_CLASS (class)->finalize = wg_picture_node_finalize;
  WG_NODE_CLASS (class)->inspect = inspect;
  WG_NODE_CLASS (class)->open_texture = open_texture;
  WG_NODE_CLASS (class)->list = list;
}

static void
wg_picture_node_init (WgPictureNode *self)
{
}

gpointer
wg_picture_node_new (GType type,
                     const WgPictureFormat *format,
                     WgNodeInfo *info,
                     WgSource *source,
                     WgContext *context)
{
  g_return_val_if_fail (g_type_is_a (type, WG_TYPE_PICTURE_NODE), NULL);
  g_return_val_if_fail (format != NULL && info != NULL && context != NULL, NULL);

  info->kind = _ (format->title);
  info->icon = format->is_palette ? "wg-palette-symbolic" : "image-x-generic-symbolic";
  info->flags |= format->is_palette ? WG_NODE_PALETTE : WG_NODE_TEXTURE;

  gpointer node = wg_file_node_new (type, info, source);
  *get_private (node) = (WgPictureNodePrivate){ format, wg_context_ref (context) };
  return node;
}

WgContext *
wg_picture_node_get_context (gpointer node)
{
  g_return_val_if_fail (WG_IS_PICTURE_NODE (node), NULL);

  return get_private (node)->context;
}
