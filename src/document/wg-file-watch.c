#include "document/wg-file-watch.h"

#include "document/wg-scene-node.h"
#include "document/wg-work.h"

#include <glib/gi18n.h>

/* Longer than a page waits before it reloads by itself, which leaves nothing to say. */
#define REST_MILLISECONDS 500

struct _WgFileWatch
{
  GObject parent_instance;
  WgNode *node;
  WgInspection *inspection;
  GHashTable *monitors; /* by path */
  guint resting;
  GCancellable *checking;
};

G_DEFINE_FINAL_TYPE (WgFileWatch, wg_file_watch, G_TYPE_OBJECT)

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

/* The path that has changed, or NULL. */
static const char *
find_change (WgNode *node, const WgInspection *inspection, GError **error)
{
  const char *path = wg_node_get_info (node)->file;

  /* A scene's editor follows its file, and knows whether there are edits to lose. */
  if (wg_scene_node_find_above (node) != NULL)
    return NULL;
  for (guint i = 0; i < inspection->places->len; i++)
    if (!wg_source_check (get_source (inspection, i), error))
      return wg_source_get_path (get_source (inspection, i));
  if (inspection->map.bsp != NULL && !wg_source_check (inspection->map.bsp->source, error))
    return wg_source_get_path (inspection->map.bsp->source);
  /* A row that only arranges others has no bytes, and stands or falls with its file. */
  if (inspection->places->len == 0 && wg_node_get_info (node)->key != NULL)
    {
      g_autoptr (WgInspection) whole = wg_node_inspect (wg_node_get_file (node), 0);

      return find_change (wg_node_get_file (node), whole, error) != NULL ? path : NULL;
    }
  if (inspection->places->len > 0 || g_file_test (path, G_FILE_TEST_EXISTS))
    return NULL;
  g_set_error_literal (
      error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND,
      wg_node_has_flag (node, WG_NODE_FOLDER)
          ? _ ("There is no such folder. Check the path, and that its drive is connected.")
          : _ ("There is no such file. Check the path, and that its drive is connected."));
  return path;
}

void
wg_file_watch_check (WgNode *node, WgInspection *inspection)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GPtrArray) known = wg_problems_list (inspection->problems);
  const char *path = find_change (node, inspection, &error);

  for (guint i = 0; path != NULL && i < known->len; i++)
    if (g_str_equal (((const WgProblem *) known->pdata[i])->message, error->message))
      return;
  if (path != NULL)
    wg_problems_add_error (inspection->problems, path, NULL, error);
}

typedef struct
{
  WgNode *node;
  WgInspection *inspection;
  const char *path;
  GError *error;
} Check;

static void
check_run (gpointer data, GCancellable *cancellable)
{
  Check *check = data;

  check->path = find_change (check->node, check->inspection, &check->error);
}

static void
check_done (gpointer self, gpointer data)
{
  Check *check = data;

  if (check->path != NULL)
    g_signal_emit (self, changed_signal, 0, check->path, check->error);
}

static void
check_clear (gpointer data)
{
  Check *check = data;

  g_clear_error (&check->error);
  wg_inspection_unref (check->inspection);
  g_object_unref (check->node);
}

static gboolean
on_rested (gpointer data)
{
  static const WgWork work = { check_run, check_done, check_clear };
  WgFileWatch *self = data;
  Check check = { g_object_ref (self->node), wg_inspection_ref (self->inspection) };

  self->resting = 0;
  wg_work_start (&work, self, &self->checking, g_memdup2 (&check, sizeof check));
  return G_SOURCE_REMOVE;
}

static void
on_event (WgFileWatch *self)
{
  g_clear_handle_id (&self->resting, g_source_remove);
  self->resting = g_timeout_add (REST_MILLISECONDS, on_rested, self);
}

static void
monitor_free (gpointer monitor)
{
  g_file_monitor_cancel (monitor);
  g_object_unref (monitor);
}

static GHashTable *
monitors_new (void)
{
  return g_hash_table_new_full (g_str_hash, g_str_equal, g_free, monitor_free);
}

/* Most moves stay within one file, and keep its monitor. */
static void
watch (WgFileWatch *self, const char *path, GHashTable *old)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autofree char *key = NULL;
  GFileMonitor *monitor = NULL;

  if (g_hash_table_contains (self->monitors, path))
    return;
  if (!g_hash_table_steal_extended (old, path, (gpointer *) &key, (gpointer *) &monitor) &&
      (monitor = g_file_monitor_file (file, G_FILE_MONITOR_NONE, NULL, NULL)) != NULL)
    g_signal_connect_object (monitor, "changed", G_CALLBACK (on_event), self, G_CONNECT_SWAPPED);
  if (monitor != NULL)
    g_hash_table_insert (self->monitors, g_strdup (path), monitor);
}

static void
forget (WgFileWatch *self)
{
  wg_work_cancel (&self->checking);
  g_clear_handle_id (&self->resting, g_source_remove);
  g_clear_pointer (&self->inspection, wg_inspection_unref);
  g_clear_object (&self->node);
}

void
wg_file_watch_follow (WgFileWatch *self, WgNode *node, WgInspection *inspection)
{
  g_autoptr (GHashTable) old = self->monitors;

  forget (self);
  self->node = g_object_ref (node);
  self->inspection = wg_inspection_ref (inspection);
  self->monitors = monitors_new ();
  watch (self, wg_node_get_info (node)->file, old);
  for (guint i = 0; i < inspection->places->len; i++)
    watch (self, wg_source_get_path (get_source (inspection, i)), old);
}

static void
wg_file_watch_dispose (GObject *object)
{
  g_clear_pointer (&WG_FILE_WATCH (object)->monitors, g_hash_table_unref);
  forget (WG_FILE_WATCH (object));
  G_OBJECT_CLASS (wg_file_watch_parent_class)->dispose (object);
}

static void
wg_file_watch_class_init (WgFileWatchClass *class)
{
  G_OBJECT_CLASS (class)->dispose = wg_file_watch_dispose;
  changed_signal = g_signal_new ("changed", WG_TYPE_FILE_WATCH, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                 NULL, G_TYPE_NONE, 2, G_TYPE_STRING, G_TYPE_ERROR);
}

static void
wg_file_watch_init (WgFileWatch *self)
{
  self->monitors = monitors_new ();
}
