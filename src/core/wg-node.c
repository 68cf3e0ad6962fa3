#include "core/wg-node.h"

#include "base/wg-job.h"
#include "base/wg-path.h"
#include "base/wg-text.h"

#include <glib/gi18n.h>

typedef struct
{
  WgNodeInfo info;
  WgNode *parent;
  int damaged;

  GMutex loading;     /* held while the children load, which may take long */
  GPtrArray *pending; /* the children that have been made so far */
  GMutex mutex;       /* guards the next member, and is never held for long */
  GPtrArray *children;
  int loaded;
  int closed;

  GListStore *model;
  gboolean published;
} WgNodePrivate;

G_DEFINE_TYPE_WITH_PRIVATE (WgNode, wg_node, G_TYPE_OBJECT)

static guint changed_signal;
/* Older GLibs let one thread find an interned string that another is freeing. */
static GMutex interning;

static void
wg_node_finalize (GObject *object)
{
  WgNodePrivate *priv = wg_node_get_instance_private (WG_NODE (object));

  g_free ((char *) priv->info.name);
  g_free ((char *) priv->info.key);
  g_mutex_lock (&interning);
  g_ref_string_release ((char *) priv->info.kind);
  g_ref_string_release ((char *) priv->info.file);
  g_mutex_unlock (&interning);
  g_clear_pointer (&priv->children, g_ptr_array_unref);
  g_clear_object (&priv->model);
  g_clear_object (&priv->parent);
  g_mutex_clear (&priv->loading);
  g_mutex_clear (&priv->mutex);
  G_OBJECT_CLASS (wg_node_parent_class)->finalize (object);
}

static void
wg_node_class_init (WgNodeClass *class)
{
  G_OBJECT_CLASS (class)->finalize = wg_node_finalize;
  changed_signal = g_signal_new ("changed", WG_TYPE_NODE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                 G_TYPE_NONE, 0);
}

static void
wg_node_init (WgNode *node)
{
  WgNodePrivate *priv = wg_node_get_instance_private (node);

  g_mutex_init (&priv->loading);
  g_mutex_init (&priv->mutex);
}

static WgNodePrivate *
get_private (WgNode *node)
{
  return wg_node_get_instance_private (node);
}

gpointer
wg_node_new (GType type, const WgNodeInfo *info)
{
  WgNode *node = g_object_new (type, NULL);
  WgNodeInfo *own = &get_private (node)->info;

  *own = *info;
  own->name = g_strdup (info->name);
  own->key = g_strdup (info->key);
  g_mutex_lock (&interning);
  own->kind = g_ref_string_new_intern (info->kind);
  own->file = g_ref_string_new_intern (info->file);
  g_mutex_unlock (&interning);
  return node;
}

WgNode *
wg_node_add_child (WgNode *node, gpointer child)
{
  WgNodePrivate *priv = get_private (node);

  if (priv->pending == NULL && priv->children == NULL)
    priv->children = g_ptr_array_new_with_free_func (g_object_unref);
  g_ptr_array_add (priv->pending ?: priv->children, child);
  get_private (child)->parent = g_object_ref (node);
  if (!(priv->info.flags & WG_NODE_HAS_CHILDREN))
    priv->info.flags |= WG_NODE_HAS_CHILDREN;
  return child;
}

void
wg_node_replace_children (WgNode *node, GPtrArray *children)
{
  WgNodePrivate *priv = get_private (node);
  g_autoptr (GPtrArray) old = wg_node_load_children (node), fresh = children;
  guint head = 0, tail = 0, shorter = MIN (old->len, fresh->len);

  if (g_atomic_int_get (&priv->closed))
    return;
  for (guint i = 0; i < fresh->len; i++)
    g_set_object (&get_private (fresh->pdata[i])->parent, node);
  g_mutex_lock (&priv->mutex);
  g_clear_pointer (&priv->children, g_ptr_array_unref);
  priv->children = g_ptr_array_ref (fresh);
  g_mutex_unlock (&priv->mutex);

  /* Rows that stay keep their place and their selection. */
  while (head < shorter && old->pdata[head] == fresh->pdata[head])
    head++;
  while (head + tail < shorter &&
         old->pdata[old->len - 1 - tail] == fresh->pdata[fresh->len - 1 - tail])
    tail++;
  if (priv->published && head + tail < MAX (old->len, fresh->len))
    g_list_store_splice (G_LIST_STORE (wg_node_get_model (node)), head, old->len - head - tail,
                         fresh->len > 0 ? fresh->pdata + head : NULL, fresh->len - head - tail);
}

void
wg_node_close (WgNode *node)
{
  WgNodePrivate *priv = get_private (node);

  g_atomic_int_set (&priv->closed, TRUE);
  g_mutex_lock (&priv->mutex);
  g_autoptr (GPtrArray) children = g_steal_pointer (&priv->children);
  g_mutex_unlock (&priv->mutex);

  g_clear_object (&priv->model);
  for (guint i = 0; children != NULL && i < children->len; i++)
    wg_node_close (children->pdata[i]);
}

const WgNodeInfo *
wg_node_get_info (WgNode *node)
{
  return &get_private (node)->info;
}

gboolean
wg_node_has_flag (WgNode *node, WgNodeFlags flags)
{
  return (get_private (node)->info.flags & flags) != 0;
}

WgNode *
wg_node_get_parent (WgNode *node)
{
  return get_private (node)->parent;
}

WgNode *
wg_node_get_file (WgNode *node)
{
  while (node != NULL && !wg_node_has_flag (node, WG_NODE_FILE))
    node = wg_node_get_parent (node);
  return node;
}

char *
wg_node_dup_label (WgNode *node)
{
  const WgNodeInfo *info = wg_node_get_info (node);
  const char *colon = info->key != NULL ? strrchr (info->key, ':') : NULL;

  if (colon == NULL)
    return g_strdup (info->key);
  return colon > info->key ? g_strndup (info->key, colon - info->key) : g_strdup (info->name);
}

gboolean
wg_node_is_damaged (WgNode *node)
{
  return g_atomic_int_get (&get_private (node)->damaged);
}

void
wg_node_mark_damaged (WgNode *node)
{
  /* A read that was cancelled says nothing about the file. */
  if (!wg_job_is_cancelled ())
    g_atomic_int_set (&get_private (node)->damaged, TRUE);
}

void
wg_node_set_damaged (WgNode *node, gboolean damaged)
{
  if (g_atomic_int_exchange (&get_private (node)->damaged, damaged) != damaged)
    g_signal_emit (node, changed_signal, 0);
}

/* Children that were made for a node that has been closed meanwhile, or by a job that was cancelled
 * and so may lack some, are dropped. */
static void
load_children (WgNode *node)
{
  WgNodePrivate *priv = get_private (node);
  g_autoptr (GMutexLocker) loading = g_mutex_locker_new (&priv->loading);

  if (g_atomic_int_get (&priv->loaded) || g_atomic_int_get (&priv->closed))
    return;
  priv->pending = g_ptr_array_new_with_free_func (g_object_unref);
  WG_NODE_GET_CLASS (node)->load_children (node);

  g_autoptr (GPtrArray) made = g_steal_pointer (&priv->pending);
  g_mutex_lock (&priv->mutex);
  if (!g_atomic_int_get (&priv->closed) && !wg_job_is_cancelled ())
    {
      priv->children = g_steal_pointer (&made);
      g_atomic_int_set (&priv->loaded, TRUE);
    }
  g_mutex_unlock (&priv->mutex);
  for (guint i = 0; made != NULL && i < made->len; i++)
    wg_node_close (made->pdata[i]);
}

GPtrArray *
wg_node_load_children (WgNode *node)
{
  WgNodePrivate *priv = get_private (node);

  if (!g_atomic_int_get (&priv->loaded) && WG_NODE_GET_CLASS (node)->load_children != NULL)
    load_children (node);

  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&priv->mutex);
  return priv->children != NULL ? g_ptr_array_ref (priv->children) : g_ptr_array_new ();
}

GListModel *
wg_node_get_model (WgNode *node)
{
  WgNodePrivate *priv = get_private (node);

  if (priv->model == NULL)
    priv->model = g_list_store_new (WG_TYPE_NODE);
  return G_LIST_MODEL (priv->model);
}

void
wg_node_publish (WgNode *node)
{
  WgNodePrivate *priv = get_private (node);

  if (!priv->published &&
      (g_atomic_int_get (&priv->loaded) || WG_NODE_GET_CLASS (node)->load_children == NULL))
    {
      g_autoptr (GPtrArray) children = wg_node_load_children (node);

      priv->published = TRUE;
      if (children->len > 0)
        g_list_store_splice (G_LIST_STORE (wg_node_get_model (node)), 0, 0, children->pdata,
                             children->len);
    }
  g_signal_emit (node, changed_signal, 0);
}

gboolean
wg_node_is_published (WgNode *node)
{
  return get_private (node)->published;
}

void
wg_node_collect (WgNode *node, WgNodeFlags flags, GPtrArray *found, GCancellable *cancellable)
{
  if (wg_node_has_flag (node, flags))
    {
      g_ptr_array_add (found, g_object_ref (node));
      return;
    }
  if (!wg_node_has_flag (node, WG_NODE_HAS_CHILDREN) || g_cancellable_is_cancelled (cancellable))
    return;

  g_autoptr (GPtrArray) children = wg_node_load_children (node);
  for (guint i = 0; i < children->len; i++)
    wg_node_collect (children->pdata[i], flags, found, cancellable);
}

WgNode *
wg_node_find_by_key (WgNode *node, const char *key)
{
  g_autoptr (GPtrArray) children = wg_node_load_children (node);
  WgNode *found = NULL;

  for (guint i = 0; i < children->len; i++)
    if (wg_text_case_equal (wg_node_get_info (children->pdata[i])->key ?: "", key))
      return g_object_ref (children->pdata[i]);
  for (guint i = 0; i < children->len && found == NULL; i++)
    if (wg_node_has_flag (children->pdata[i], WG_NODE_HAS_CHILDREN) &&
        !wg_node_has_flag (children->pdata[i], WG_NODE_CARRIES_FILES))
      found = wg_node_find_by_key (children->pdata[i], key);
  return found;
}

WgNode *
wg_node_find_by_path (WgNode *node, const char *path)
{
  g_return_val_if_fail (WG_IS_NODE (node) && path != NULL, NULL);

  const char *rest = wg_path_get_relative (wg_node_get_info (node)->file, path);
  WgNode *found = NULL;

  if (rest != NULL && *rest == '\0')
    return node;
  if (rest == NULL || !wg_node_has_flag (node, WG_NODE_FOLDER | WG_NODE_CARRIES_FILES))
    return NULL;

  g_autoptr (GPtrArray) children = wg_node_load_children (node);
  for (guint i = 0; i < children->len && found == NULL; i++)
    found = wg_node_find_by_path (children->pdata[i], path);
  return found;
}

/* A file that could not be read has nothing inside, and that is the thing to say. */
static void
explain_not_found (WgNode *node, const char *key, GError **error)
{
  g_autoptr (WgInspection) inspection = wg_node_inspect (node, 0);
  g_autoptr (GPtrArray) problems = wg_problems_list (inspection->problems);
  g_autofree char *visible = wg_text_make_visible (key);
  const WgProblem *first = problems->len > 0 ? problems->pdata[0] : NULL;

  if (first != NULL && first->severity == WG_SEVERITY_PROBLEM && first->node == NULL)
    wg_fail_at (error, WG_ERROR_DAMAGED, first->offset, "%s", first->message);
  else
    wg_fail (error, WG_ERROR_USAGE,
             _ ("There is nothing called “%s” in this file. Write an object as Group.Name, without "
                "its package, and a lump by name or number."),
             visible);
}

WgNode *
wg_node_find (WgNode *node, const char *key, GError **error)
{
  if (key == NULL)
    return g_object_ref (node);

  WgNode *found =
      WG_NODE_GET_CLASS (node)->find != NULL ? WG_NODE_GET_CLASS (node)->find (node, key) : NULL;
  if (found == NULL && wg_node_has_flag (node, WG_NODE_FILE))
    found = wg_node_find_by_key (node, key);
  if (found == NULL)
    explain_not_found (node, key, error);
  return found;
}

void
wg_node_report (WgNode *node, WgProblems *problems, const GError *error)
{
  g_autofree char *label = wg_node_dup_label (node);

  wg_problems_add_error (problems, wg_node_get_info (node)->file, label, error);
}

WgTexture *
wg_node_open_texture (WgNode *node, WgProblems *warnings, GError **error)
{
  g_autoptr (GError) own_error = NULL;

  if (WG_NODE_GET_CLASS (node)->open_texture == NULL)
    {
      wg_fail (error, WG_ERROR_NO_PIXELS, _ ("This %s holds no picture."),
               wg_node_get_info (node)->kind);
      return NULL;
    }

  WgTexture *texture = WG_NODE_GET_CLASS (node)->open_texture (node, warnings, &own_error);
  if (g_error_matches (own_error, WG_ERROR, WG_ERROR_DAMAGED))
    wg_node_mark_damaged (node);
  if (own_error != NULL)
    g_propagate_error (error, g_steal_pointer (&own_error));
  return texture;
}

WgTexture *
wg_node_open_cover (WgNode *node)
{
  if (WG_NODE_GET_CLASS (node)->open_cover != NULL)
    return WG_NODE_GET_CLASS (node)->open_cover (node);
  return wg_node_has_flag (node, WG_NODE_TEXTURE) ? wg_node_open_texture (node, NULL, NULL) : NULL;
}

WgAddress *
wg_node_follow (WgNode *node, int link, GError **error)
{
  if (WG_NODE_GET_CLASS (node)->follow != NULL)
    return WG_NODE_GET_CLASS (node)->follow (node, link, error);
  if (wg_node_get_parent (node) != NULL)
    return wg_node_follow (wg_node_get_parent (node), link, error);
  wg_fail (error, WG_ERROR_USAGE, _ ("This field leads nowhere."));
  return NULL;
}

GPtrArray *
wg_node_list_relations (WgNode *node, gboolean users, GCancellable *cancellable)
{
  GPtrArray *relations = wg_relations_new ();

  if (WG_NODE_GET_CLASS (node)->list_relations != NULL)
    WG_NODE_GET_CLASS (node)->list_relations (node, users, relations, cancellable);
  return relations;
}

const char *
wg_node_describe_relation_scope (WgNode *node, gboolean users)
{
  g_return_val_if_fail (WG_IS_NODE (node), NULL);

  WgNodeClass *class = WG_NODE_GET_CLASS (node);
  return class->describe_relation_scope != NULL ? class->describe_relation_scope (node, users)
                                                : NULL;
}

char *
wg_node_dup_edited_path (WgNode *node)
{
  g_return_val_if_fail (WG_IS_NODE (node), NULL);

  if (WG_NODE_GET_CLASS (node)->dup_edited_path != NULL)
    return WG_NODE_GET_CLASS (node)->dup_edited_path (node);
  return wg_node_has_flag (node, WG_NODE_FILE) ? g_strdup (wg_node_get_info (node)->file) : NULL;
}

gboolean
wg_node_list (WgNode *node, JsonBuilder *builder, WgProblems *warnings, GError **error)
{
  if (WG_NODE_GET_CLASS (node)->list != NULL)
    return WG_NODE_GET_CLASS (node)->list (node, builder, warnings, error);
  return wg_fail (error, WG_ERROR_USAGE, _ ("This is a folder. Name one of the files in it."));
}

WgAddress *
wg_node_dup_address (WgNode *node)
{
  return wg_address_new (wg_node_get_info (node)->file, wg_node_get_info (node)->key);
}
