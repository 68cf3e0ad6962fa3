#include "core/wg-document.h"

#include "base/wg-job.h"
#include "base/wg-path.h"
#include "core/wg-folder-node.h"
#include "files/wg-file.h"

#include <glib/gi18n.h>

struct _WgDocument
{
  GObject parent_instance;
  WgContext *context;
  WgProblems *problems;

  GMutex mutex;
  GPtrArray *roots;

  GListStore *model;
  guint n_problems_published;
};

G_DEFINE_FINAL_TYPE (WgDocument, wg_document, G_TYPE_OBJECT)

static guint problems_changed_signal;

static void
wg_document_finalize (GObject *object)
{
  WgDocument *self = WG_DOCUMENT (object);

  for (guint i = 0; i < self->roots->len; i++)
    wg_node_close (self->roots->pdata[i]);
  g_ptr_array_unref (self->roots);
  g_object_unref (self->model);
  g_mutex_clear (&self->mutex);
  wg_problems_unref (self->problems);
  wg_context_unref (self->context);
  G_OBJECT_CLASS (wg_document_parent_class)->finalize (object);
}

static void
wg_document_class_init (WgDocumentClass *class)
{
  G_OBJECT_CLASS (class)->finalize = wg_document_finalize;
  problems_changed_signal = g_signal_new ("problems-changed", WG_TYPE_DOCUMENT, G_SIGNAL_RUN_LAST,
                                          0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
wg_document_init (WgDocument *self)
{
  self->problems = wg_problems_new ();
  self->roots = g_ptr_array_new_with_free_func (g_object_unref);
  self->model = g_list_store_new (WG_TYPE_NODE);
  g_mutex_init (&self->mutex);
}

WgDocument *
wg_document_new (const char *game_root)
{
  WgDocument *self = g_object_new (WG_TYPE_DOCUMENT, NULL);

  self->context = wg_context_new (game_root);
  return self;
}

const char *
wg_document_get_game_root (WgDocument *self)
{
  g_return_val_if_fail (WG_IS_DOCUMENT (self), NULL);

  return wg_context_get_game_root (self->context);
}

WgContext *
wg_document_get_context (WgDocument *self)
{
  g_return_val_if_fail (WG_IS_DOCUMENT (self), NULL);

  return self->context;
}

WgProblems *
wg_document_get_problems (WgDocument *self)
{
  g_return_val_if_fail (WG_IS_DOCUMENT (self), NULL);

  return self->problems;
}

GPtrArray *
wg_document_list_roots (WgDocument *self)
{
  g_return_val_if_fail (WG_IS_DOCUMENT (self), NULL);

  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->mutex);

  return g_ptr_array_copy (self->roots, (GCopyFunc) (GCallback) g_object_ref, NULL);
}

WgNode *
wg_document_open (WgDocument *self, const char *path)
{
  g_return_val_if_fail (WG_IS_DOCUMENT (self) && path != NULL, NULL);

  g_autoptr (WgDeferredCancel) deferred = wg_job_defer_cancel ();
  g_autofree char *named = wg_file_resolve (path), *unwrapped = wg_file_unwrap (named);
  const char *meant = unwrapped ?: named;
  g_autoptr (GPtrArray) roots = wg_document_list_roots (self);
  WgNode *node = NULL;

  for (guint i = 0; i < roots->len; i++)
    if ((node = wg_node_find_by_path (roots->pdata[i], meant)) != NULL)
      return node;

  node = wg_file_is_folder (meant) ? wg_folder_node_new (meant, self->context)
                                   : wg_formats_open (meant, self->context);
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->mutex);
  g_ptr_array_add (self->roots, node);
  return node;
}

/* `key` is a path from the folder, which may go on with the name of something in the file. */
static WgNode *
find_by_path (WgNode *folder, const char *key)
{
  for (const char *end = key + strlen (key); end != NULL; end = memrchr (key, '/', end - key))
    {
      g_autofree char *relative = g_strndup (key, end - key);
      g_autofree char *path = wg_file_find (wg_node_get_info (folder)->file, relative);
      WgNode *file = path != NULL ? wg_node_find_by_path (folder, path) : NULL;

      if (file != NULL && (*end == '\0' || end[1] == '\0'))
        return g_object_ref (file);
      if (file != NULL)
        return wg_node_has_flag (file, WG_NODE_FILE) ? wg_node_find (file, end + 1, NULL) : NULL;
    }
  return NULL;
}

/* Below a folder, a key is a path, or starts with its package's name. A package comes before a
 * folder of its name, which holds its replacements. */
static WgNode *
find_in_folder (WgNode *folder, const char *key, GError **error)
{
  g_autoptr (GPtrArray) files = g_ptr_array_new_with_free_func (g_object_unref);
  gboolean is_path =
      strchr (key, '/') != NULL || wg_node_has_flag (folder, WG_NODE_ARCHIVE | WG_NODE_IN_ARCHIVE);
  WgNode *found = is_path ? find_by_path (folder, key) : NULL;

  if (found != NULL)
    return found;
  wg_node_collect (folder, WG_NODE_FILE, files, NULL);
  for (guint i = 0; i < files->len && found == NULL; i++)
    {
      const char *name = wg_node_get_info (files->pdata[i])->name;
      g_autofree char *stem = wg_path_dup_stem (name);
      gsize length = strlen (stem);

      if (g_ascii_strcasecmp (key, name) == 0 || g_ascii_strcasecmp (key, stem) == 0)
        found = g_object_ref (files->pdata[i]);
      else if (g_ascii_strncasecmp (key, stem, length) == 0 && key[length] == '.')
        found = wg_node_find (files->pdata[i], key + length + 1, NULL);
    }
  found = found ?: find_by_path (folder, key);
  if (found == NULL)
    wg_fail (error, WG_ERROR_USAGE,
             _ ("There is nothing called “%s” in this folder. Write a file as its path from here, "
                "and an object as Package.Group.Name."),
             key);
  return found;
}

WgNode *
wg_document_resolve (WgDocument *self, const WgAddress *address, GError **error)
{
  g_return_val_if_fail (WG_IS_DOCUMENT (self) && address != NULL, NULL);

  WgNode *node = wg_document_open (self, address->file);

  if (address->key != NULL && wg_node_has_flag (node, WG_NODE_FOLDER))
    return find_in_folder (node, address->key, error);
  return wg_node_find (node, address->key, error);
}

GListModel *
wg_document_get_model (WgDocument *self)
{
  g_return_val_if_fail (WG_IS_DOCUMENT (self), NULL);

  return G_LIST_MODEL (self->model);
}

void
wg_document_publish (WgDocument *self)
{
  g_return_if_fail (WG_IS_DOCUMENT (self));

  g_autoptr (GPtrArray) roots = wg_document_list_roots (self);
  guint n_problems = wg_problems_count (self->problems, WG_SEVERITY_PROBLEM) +
                     wg_problems_count (self->problems, WG_SEVERITY_WARNING);

  for (guint i = g_list_model_get_n_items (G_LIST_MODEL (self->model)); i < roots->len; i++)
    g_list_store_append (self->model, roots->pdata[i]);
  if (n_problems != self->n_problems_published)
    {
      self->n_problems_published = n_problems;
      g_signal_emit (self, problems_changed_signal, 0);
    }
}
