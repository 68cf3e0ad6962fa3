#include "core/wg-folder-node.h"

#include "base/wg-job.h"
#include "files/wg-file.h"

#include <glib/gi18n.h>
#include <sys/stat.h>

typedef struct
{
  WgContext *context;
  struct stat identity; /* zeros in an archive */
  GError *error;
} WgFolderNodePrivate;

G_DEFINE_TYPE_WITH_PRIVATE (WgFolderNode, wg_folder_node, WG_TYPE_NODE)

static WgFolderNodePrivate *
get_private (gpointer node)
{
  return wg_folder_node_get_instance_private (node);
}

/* A link may lead back to a folder that we are already in. */
static gboolean
may_enter (WgNode *node, GError **error)
{
  const struct stat *own = &get_private (node)->identity;
  int depth = 0;

  for (WgNode *above = wg_node_get_parent (node); WG_IS_FOLDER_NODE (above);
       above = wg_node_get_parent (above), depth++)
    if (get_private (above)->identity.st_ino == own->st_ino &&
        get_private (above)->identity.st_dev == own->st_dev)
      return wg_fail (error, WG_ERROR_MISSING,
                      _ ("This is a link to a folder that contains it, so it is not followed."));
  if (depth >= WG_MAX_FOLDER_DEPTH)
    return wg_fail (error, WG_ERROR_LIMIT,
                    _ ("Folders nest deeper than the limit of %d here. Open this one by itself."),
                    WG_MAX_FOLDER_DEPTH);
  return TRUE;
}

static WgNode *
open_row (const char *folder, const WgFolderEntry *entry, gboolean is_on_disk, WgContext *context)
{
  g_autofree char *path = g_build_filename (folder, entry->name, NULL);

  if (is_on_disk && entry->name[0] == '.')
    return NULL;
  if (entry->is_folder)
    return wg_folder_node_new (path, context);
  return is_on_disk ? wg_formats_open_listed (path, context)
                    : wg_formats_open_entry (path, entry->size, context);
}

gboolean
wg_folder_node_add_rows (WgNode *parent, const char *path, WgContext *context, GError **error)
{
  g_return_val_if_fail (WG_IS_NODE (parent) && path != NULL && context != NULL, FALSE);

  g_autoptr (GPtrArray) entries = wg_file_list (path, error);
  gboolean is_on_disk = g_file_test (path, G_FILE_TEST_IS_DIR);

  for (int folders = TRUE; entries != NULL && folders >= FALSE; folders--)
    for (guint i = 0; i < entries->len && !wg_job_is_cancelled (); i++)
      {
        const WgFolderEntry *entry = entries->pdata[i];
        WgNode *child =
            entry->is_folder == folders ? open_row (path, entry, is_on_disk, context) : NULL;

        if (child != NULL)
          wg_node_add_child (parent, child);
      }
  return entries != NULL;
}

static void
load_children (WgNode *node)
{
  WgFolderNodePrivate *priv = get_private (node);
  const char *path = wg_node_get_info (node)->file;

  g_clear_error (&priv->error);
  if (stat (path, &priv->identity) != 0 || may_enter (node, &priv->error))
    wg_folder_node_add_rows (node, path, priv->context, &priv->error);
}

static void
inspect (WgNode *node, WgInspection *inspection)
{
  /* A folder in an archive cannot fail by itself, and its rows may be costly. */
  if (wg_node_has_flag (node, WG_NODE_IN_ARCHIVE))
    return;

  g_autoptr (GPtrArray) children = wg_node_load_children (node);
  if (get_private (node)->error != NULL)
    wg_node_report (node, inspection->problems, get_private (node)->error);
}

WgContext *
wg_folder_node_get_context (WgFolderNode *self)
{
  g_return_val_if_fail (WG_IS_FOLDER_NODE (self), NULL);

  return get_private (self)->context;
}

static void
wg_folder_node_finalize (GObject *object)
{
  wg_context_unref (get_private (object)->context);
  g_clear_error (&get_private (object)->error);
  G_OBJECT_CLASS (wg_folder_node_parent_class)->finalize (object);
}

static void
wg_folder_node_class_init (WgFolderNodeClass *class)
{
  G_OBJECT_CLASS (class)->finalize = wg_folder_node_finalize;
  WG_NODE_CLASS (class)->load_children = load_children;
  WG_NODE_CLASS (class)->inspect = inspect;
}

static void
wg_folder_node_init (WgFolderNode *self)
{
}

gpointer
wg_folder_node_new_derived (GType type, const WgNodeInfo *info, WgContext *context)
{
  g_return_val_if_fail (g_type_is_a (type, WG_TYPE_FOLDER_NODE), NULL);
  g_return_val_if_fail (info != NULL && context != NULL, NULL);

  WgNodeInfo own = *info;
  own.flags = (info->flags & ~WG_NODE_FILE) | WG_NODE_FOLDER | WG_NODE_HAS_CHILDREN;

  gpointer node = wg_node_new (type, &own);
  get_private (node)->context = wg_context_ref (context);
  return node;
}

WgNode *
wg_folder_node_new (const char *path, WgContext *context)
{
  g_return_val_if_fail (path != NULL, NULL);

  g_autofree char *name = wg_path_display_name (path);
  WgNodeInfo info = { name,
                      _ ("Folder"),
                      "folder-symbolic",
                      path,
                      NULL,
                      -1,
                      wg_file_is_in_archive (path) ? WG_NODE_IN_ARCHIVE : 0 };

  return wg_folder_node_new_derived (WG_TYPE_FOLDER_NODE, &info, context);
}

WgNode *
wg_folder_node_copy_file (WgNode *file)
{
  g_return_val_if_fail (WG_IS_NODE (file), NULL);

  WgNode *folder = wg_node_get_parent (file);

  if (!WG_IS_FOLDER_NODE (folder) || !wg_node_has_flag (file, WG_NODE_HAS_CHILDREN))
    return NULL;

  g_autoptr (WgContext) context = wg_context_new_scratch (get_private (folder)->context);
  return wg_formats_open (wg_node_get_info (file)->file, context);
}

void
wg_folder_node_drop_copy (WgNode *copy)
{
  g_return_if_fail (WG_IS_NODE (copy));

  wg_node_close (copy);
  g_object_unref (copy);
}
