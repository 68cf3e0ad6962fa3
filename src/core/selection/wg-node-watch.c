#include "core/selection/wg-node-watch.h"

#include "base/wg-job.h"
#include "files/wg-file-watch.h"
#include "files/wg-file.h"

#include <glib/gi18n.h>

/* So that a page which reloads by itself has done so, which leaves nothing to say. */
#define REST_MILLISECONDS (2 * WG_FILE_WATCH_REST)

struct _WgNodeWatch
{
  GObject parent_instance;
  WgNode *node;
  WgInspection *inspection;
  WgFileWatch files;
  GCancellable *checking;
};

G_DEFINE_FINAL_TYPE (WgNodeWatch, wg_node_watch, G_TYPE_OBJECT)

static guint changed_signal;

/* Unpacked bytes stand for the file that they were packed in. */
static WgSource *
get_source (const WgInspection *inspection, guint place)
{
  WgSource *source = g_array_index (inspection->places, WgPlace, place).location.source;

  while (wg_source_get_parent (source) != NULL)
    source = wg_source_get_parent (source)->source;
  return source;
}

/* Returns the path that has changed, or NULL. */
static const char *
find_change (WgNode *node, const WgInspection *inspection, GError **error)
{
  const char *path = wg_node_get_info (node)->file;

  /* An editor follows its file, and knows whether there are edits to lose. */
  if (wg_node_get_file (node) != NULL &&
      wg_node_has_flag (wg_node_get_file (node), WG_NODE_EDITABLE))
    return NULL;
  for (guint i = 0; i < inspection->places->len; i++)
    if (!wg_source_check (get_source (inspection, i), error))
      return wg_source_get_path (get_source (inspection, i));
  if (inspection->origin != NULL && !wg_source_check (inspection->origin, error))
    return wg_source_get_path (inspection->origin);
  /* A row that only arranges others has no bytes, and stands or falls with its file. */
  if (inspection->places->len == 0 && wg_node_get_info (node)->key != NULL)
    {
      g_autoptr (WgInspection) whole = wg_node_inspect (wg_node_get_file (node), 0);

      return find_change (wg_node_get_file (node), whole, error) != NULL ? path : NULL;
    }
  if (inspection->places->len > 0 || wg_file_exists (path))
    return NULL;
  g_set_error_literal (
      error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND,
      wg_node_has_flag (node, WG_NODE_FOLDER)
          ? _ ("There is no such folder. Check the path, and that its drive is connected.")
          : _ ("There is no such file. Check the path, and that its drive is connected."));
  return path;
}

gboolean
wg_node_watch_check (WgNode *node, WgInspection *inspection)
{
  g_return_val_if_fail (WG_IS_NODE (node) && inspection != NULL, FALSE);

  g_autoptr (GError) error = NULL;
  g_autoptr (GPtrArray) known = wg_problems_list (inspection->problems);
  const char *path = find_change (node, inspection, &error);

  for (guint i = 0; path != NULL && i < known->len; i++)
    if (g_str_equal (((const WgProblem *) known->pdata[i])->message, error->message))
      return TRUE;
  if (path != NULL)
    wg_problems_add_error (inspection->problems, path, NULL, error);
  return path != NULL;
}

typedef struct
{
  WgNode *node;
  WgInspection *inspection;
  const char *path;
} Check;

static void
check_run (gpointer data, WgJob *job)
{
  Check *check = data;

  check->path = find_change (check->node, check->inspection, &job->error);
}

static void
check_done (gpointer self, gpointer data, const GError *error)
{
  Check *check = data;

  if (check->path != NULL)
    g_signal_emit (self, changed_signal, 0, check->path, error);
}

static void
check_clear (gpointer data)
{
  Check *check = data;

  wg_inspection_unref (check->inspection);
  g_object_unref (check->node);
}

static void
on_rested (gpointer data)
{
  static const WgJobType type = { check_run, check_done, check_clear };
  WgNodeWatch *self = data;
  Check check = { g_object_ref (self->node), wg_inspection_ref (self->inspection) };

  wg_job_start (&type, self, &self->checking, g_memdup2 (&check, sizeof check));
}

static void
forget (WgNodeWatch *self)
{
  wg_job_cancel (&self->checking);
  g_clear_pointer (&self->inspection, wg_inspection_unref);
  g_clear_object (&self->node);
}

void
wg_node_watch_follow (WgNodeWatch *self, WgNode *node, WgInspection *inspection)
{
  g_return_if_fail (WG_IS_NODE_WATCH (self) && WG_IS_NODE (node) && inspection != NULL);

  g_autofree const char **paths = g_new0 (const char *, inspection->places->len + 2);

  forget (self);
  self->node = g_object_ref (node);
  self->inspection = wg_inspection_ref (inspection);
  paths[0] = wg_node_get_info (node)->file;
  for (guint i = 0; i < inspection->places->len; i++)
    paths[i + 1] = wg_source_get_path (get_source (inspection, i));
  wg_file_watch_set_all (&self->files, paths);
}

static void
wg_node_watch_dispose (GObject *object)
{
  wg_file_watch_set (&WG_NODE_WATCH (object)->files, NULL);
  forget (WG_NODE_WATCH (object));
  G_OBJECT_CLASS (wg_node_watch_parent_class)->dispose (object);
}

static void
wg_node_watch_class_init (WgNodeWatchClass *class)
{
  G_OBJECT_CLASS (class)->dispose = wg_node_watch_dispose;
  changed_signal = g_signal_new ("changed", WG_TYPE_NODE_WATCH, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                 NULL, G_TYPE_NONE, 2, G_TYPE_STRING, G_TYPE_ERROR);
}

static void
wg_node_watch_init (WgNodeWatch *self)
{
  self->files = (WgFileWatch){ on_rested, self, REST_MILLISECONDS };
}
