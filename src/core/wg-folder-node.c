#include "core/wg-folder-node.h"

#include "base/wg-job.h"
#include "base/wg-path.h"

#include <glib/gi18n.h>
#include <sys/stat.h>

struct _WgFolderNode
{
  WgNode parent_instance;
  WgContext *context;
  struct stat identity;
  GError *error;
};

G_DEFINE_FINAL_TYPE (WgFolderNode, wg_folder_node, WG_TYPE_NODE)

/* A link may lead back to a folder that we are already in. */
static gboolean
may_enter (WgFolderNode *self, GError **error)
{
  int depth = 0;

  for (WgNode *above = wg_node_get_parent (WG_NODE (self)); above != NULL;
       above = wg_node_get_parent (above), depth++)
    if (WG_FOLDER_NODE (above)->identity.st_ino == self->identity.st_ino &&
        WG_FOLDER_NODE (above)->identity.st_dev == self->identity.st_dev)
      return wg_fail (error, WG_ERROR_MISSING,
                      _ ("This is a link to a folder that contains it, so it is not followed."));
  if (depth >= WG_MAX_FOLDER_DEPTH)
    return wg_fail (error, WG_ERROR_LIMIT,
                    _ ("Folders nest deeper than the limit of %d here. Open this one by itself."),
                    WG_MAX_FOLDER_DEPTH);
  return TRUE;
}

static void
load_children (WgNode *node)
{
  WgFolderNode *self = WG_FOLDER_NODE (node);
  const char *folder = wg_node_get_info (node)->file;

  g_clear_error (&self->error);
  if (stat (folder, &self->identity) == 0 && !may_enter (self, &self->error))
    return;

  g_autoptr (GPtrArray) entries = wg_path_list (folder, &self->error);
  for (int folders = TRUE; entries != NULL && folders >= FALSE; folders--)
    for (guint i = 0; i < entries->len && !wg_job_is_cancelled (); i++)
      {
        const WgFolderEntry *entry = entries->pdata[i];

        if (entry->is_folder != folders || entry->name[0] == '.')
          continue;

        g_autofree char *path = g_build_filename (folder, entry->name, NULL);
        WgNode *child = folders ? wg_folder_node_new (path, self->context)
                                : wg_formats_open_listed (path, self->context);
        if (child != NULL)
          wg_node_add_child (node, child);
      }
}

static void
inspect (WgNode *node, WgInspection *inspection)
{
  g_autoptr (GPtrArray) children = wg_node_load_children (node);
  WgFolderNode *self = WG_FOLDER_NODE (node);

  if (self->error != NULL)
    wg_node_report (node, inspection->problems, self->error);
}

WgContext *
wg_folder_node_get_context (WgFolderNode *self)
{
  g_return_val_if_fail (WG_IS_FOLDER_NODE (self), NULL);

  return self->context;
}

static void
wg_folder_node_finalize (GObject *object)
{
  WgFolderNode *self = WG_FOLDER_NODE (object);

  wg_context_unref (self->context);
  g_clear_error (&self->error);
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

WgNode *
wg_folder_node_new (const char *path, WgContext *context)
{
  g_autofree char *name = wg_path_display_name (path);
  WgFolderNode *self = wg_node_new (
      WG_TYPE_FOLDER_NODE, &(WgNodeInfo){ name, _ ("Folder"), "folder-symbolic", path, NULL, -1,
                                          WG_NODE_FOLDER | WG_NODE_HAS_CHILDREN });

  self->context = wg_context_ref (context);
  return WG_NODE (self);
}

WgNode *
wg_folder_node_copy_file (WgNode *file)
{
  WgNode *folder = wg_node_get_parent (file);

  if (!WG_IS_FOLDER_NODE (folder) || !wg_node_has_flag (file, WG_NODE_HAS_CHILDREN))
    return NULL;

  g_autoptr (WgContext) context = wg_context_new_scratch (WG_FOLDER_NODE (folder)->context);
  return wg_formats_open (wg_node_get_info (file)->file, context);
}

void
wg_folder_node_drop_copy (WgNode *copy)
{
  wg_node_close (copy);
  g_object_unref (copy);
}
