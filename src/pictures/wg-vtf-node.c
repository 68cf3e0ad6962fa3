#include "pictures/wg-vtf-node.h"

#include "core/export/wg-common-exporters.h"
#include "core/wg-view-type.h"
#include "image/vtf/wg-vtf.h"

#include <glib/gi18n.h>

struct _WgVtfNode
{
  WgPictureNode parent_instance;
};

G_DEFINE_FINAL_TYPE (WgVtfNode, wg_vtf_node, WG_TYPE_PICTURE_NODE)

G_DECLARE_FINAL_TYPE (WgVtfImageNode, wg_vtf_image_node, WG, VTF_IMAGE_NODE, WgNode)

struct _WgVtfImageNode
{
  WgNode parent_instance;
  WgVtfImage image;
};

G_DEFINE_FINAL_TYPE (WgVtfImageNode, wg_vtf_image_node, WG_TYPE_NODE)

static char *
dup_image_key (const WgVtf *vtf, WgVtfImage image)
{
  GString *key = g_string_new (NULL);

  if (vtf->n_frames > 1)
    g_string_append_printf (key, ".frame%d", image.frame);
  if (vtf->n_faces > 1)
    g_string_append_printf (key, ".face%d", image.face);
  if (vtf->n_slices > 1)
    g_string_append_printf (key, ".slice%d", image.slice);
  return g_string_free (g_string_erase (key, 0, MIN (key->len, 1)), FALSE);
}

/* It is not translated, because exported files are named by it. */
static char *
dup_image_name (const WgVtf *vtf, WgVtfImage image)
{
  static const char *const axes[WG_VTF_CUBE_FACES] = { "+X", "-X", "+Y", "-Y", "+Z", "-Z" };
  g_autoptr (GPtrArray) parts = g_ptr_array_new_null_terminated (1, g_free, TRUE);

  if (vtf->n_frames > 1)
    g_ptr_array_add (parts, g_strdup_printf ("Frame %d", image.frame));
  if (vtf->n_faces > 1)
    g_ptr_array_add (parts, image.face < WG_VTF_CUBE_FACES
                                ? g_strdup_printf ("Face %s", axes[image.face])
                                : g_strdup ("Sphere map"));
  if (vtf->n_slices > 1)
    g_ptr_array_add (parts, g_strdup_printf ("Slice %d", image.slice));
  return g_strjoinv (", ", (char **) parts->pdata);
}

static gboolean
read_file (WgNode *node, WgVtf *vtf, WgField *sink, GError **error)
{
  return wg_vtf_read (vtf, wg_file_node_get_source (wg_node_get_file (node)), sink, error);
}

static gboolean
inspect_header (WgNode *node, WgInspection *inspection, WgVtf *vtf)
{
  g_autoptr (GError) error = NULL;

  wg_file_node_show_bytes (wg_node_get_file (node), inspection);
  if (!read_file (node, vtf, inspection->fields, &error))
    {
      wg_node_report (node, inspection->problems, error);
      return FALSE;
    }
  wg_field_fill_gaps (inspection->fields, &inspection->bytes);
  if (wg_vtf_texels_are_deep (vtf->texels))
    inspection->remark = g_strdup (_ ("This texture has a high dynamic range. It is shown and "
                                      "exported in 8 bits, from 0 to 1, with no gamma applied."));
  return TRUE;
}

static void
inspect_image (WgNode *node, WgInspection *inspection)
{
  WgVtf vtf;

  if (!inspect_header (node, inspection, &vtf))
    return;

  g_autoptr (WgTexture) texture = wg_vtf_open_image (&vtf, WG_VTF_IMAGE_NODE (node)->image, NULL);
  wg_inspection_add_place (inspection, _ ("Its largest mip"), &texture->mips[0].data);
}

static WgTexture *
open_image (WgNode *node, WgProblems *warnings, GError **error)
{
  WgVtf vtf;

  return read_file (node, &vtf, NULL, error)
             ? wg_vtf_open_image (&vtf, WG_VTF_IMAGE_NODE (node)->image,
                                  wg_node_get_info (node)->key)
             : NULL;
}

static void
wg_vtf_image_node_class_init (WgVtfImageNodeClass *class)
{
  WG_NODE_CLASS (class)->inspect = inspect_image;
  WG_NODE_CLASS (class)->open_texture = open_image;
}

static void
wg_vtf_image_node_init (WgVtfImageNode *self)
{
}

static void
load_children (WgNode *node)
{
  WgVtf vtf;
  int count = wg_node_has_flag (node, WG_NODE_HAS_CHILDREN) && read_file (node, &vtf, NULL, NULL)
                  ? wg_vtf_count_images (&vtf)
                  : 0;

  for (int i = 0; i < count; i++)
    {
      WgVtfImage image = wg_vtf_get_image (&vtf, i);
      g_autofree char *name = dup_image_name (&vtf, image), *key = dup_image_key (&vtf, image);
      WgVtfImageNode *child =
          wg_node_new (wg_vtf_image_node_get_type (),
                       &(WgNodeInfo){ name, _ ("Image"), "image-x-generic-symbolic",
                                      wg_node_get_info (node)->file, key, -1, WG_NODE_TEXTURE });

      child->image = image;
      wg_node_add_child (node, child);
    }
}

static void
inspect (WgNode *node, WgInspection *inspection)
{
  WgVtf vtf;

  if (!inspect_header (node, inspection, &vtf))
    return;
  wg_inspection_add_fact (inspection, _ ("Version"), "7.%u", vtf.minor_version);
  if (vtf.n_frames > 1)
    wg_inspection_add_fact (inspection, _ ("Frames"), "%d", vtf.n_frames);
  if (vtf.n_faces > 1)
    wg_inspection_add_fact (inspection, C_ ("of a cube map", "Faces"), "%d", vtf.n_faces);
  if (vtf.n_slices > 1)
    wg_inspection_add_fact (inspection, _ ("Slices"), "%d", vtf.n_slices);
}

static gboolean
list (WgNode *node, JsonBuilder *builder, WgProblems *warnings, GError **error)
{
  WgVtf vtf;

  if (!read_file (node, &vtf, NULL, error) ||
      !WG_NODE_CLASS (wg_vtf_node_parent_class)->list (node, builder, warnings, error))
    return FALSE;

  g_autofree char *version = g_strdup_printf ("7.%u", vtf.minor_version);
  wg_json_add_text (builder, "version", version);
  wg_json_add_int (builder, "format_number", vtf.format);
  wg_json_add_int (builder, "frames", vtf.n_frames);
  wg_json_add_int (builder, "faces", vtf.n_faces);
  wg_json_add_int (builder, "slices", vtf.n_slices);
  return TRUE;
}

/* A search for "face" means names that somebody gave. */
static gboolean
may_contain (WgNode *node, const char *folded_word)
{
  return FALSE;
}

static void
wg_vtf_node_class_init (WgVtfNodeClass *class)
{
  WG_NODE_CLASS (class)->load_children = load_children;
  WG_NODE_CLASS (class)->inspect = inspect;
  WG_NODE_CLASS (class)->list = list;
  WG_NODE_CLASS (class)->may_contain = may_contain;
}

static void
wg_vtf_node_init (WgVtfNode *self)
{
}

WgNode *
wg_vtf_node_new (WgNodeInfo *info, WgSource *source, WgContext *context)
{
  g_return_val_if_fail (info != NULL && source != NULL, NULL);

  WgVtf vtf;

  if (wg_vtf_read (&vtf, source, NULL, NULL) && wg_vtf_count_images (&vtf) > 1)
    info->flags |= WG_NODE_HAS_CHILDREN;
  return wg_picture_node_new (WG_TYPE_VTF_NODE, &wg_vtf_format, info, source, context);
}

static gboolean
has_images (const WgRequest *request, GError **error)
{
  return WG_IS_VTF_NODE (request->node) && wg_node_has_flag (request->node, WG_NODE_HAS_CHILDREN);
}

static gboolean
write_images (const WgRequest *request, WgExportTarget *target, GError **error)
{
  return wg_png_folder_exporter.write (request, target, error);
}

static gboolean
is_for_folder (const WgRequest *request, const char *name, const char *path)
{
  return has_images (request, NULL) && g_ascii_strcasecmp (name, "png") == 0 &&
         (g_str_has_suffix (path, "/") || g_file_test (path, G_FILE_TEST_IS_DIR));
}

const WgExporter wg_vtf_images_exporter = {
  "frames",
  N_ ("All _Frames and Faces as PNG…"),
  .output = WG_WRITES_FOLDER,
  WG_RANK_PICTURE + 1,
  has_images,
  write_images,
  .stands_in = is_for_folder,
};
