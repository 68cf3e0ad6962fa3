#include "scenes/wg-scene-watch.h"

#include "base/wg-path.h"
#include "base/wg-text.h"
#include "scenes/wg-scene-asset.h"

#include <stdlib.h>

#define SETTLING_MS 120

struct _WgSceneWatch
{
  GObject parent_instance;

  char *path;
  GHashTable *monitors; /* by folder. Folders, because an editor saves by replacing the file. */
  GHashTable *names;    /* of the world and of those folders */
  guint timeout;
};

G_DEFINE_FINAL_TYPE (WgSceneWatch, wg_scene_watch, G_TYPE_OBJECT)

static guint changed_signal;

static void watch_all (WgSceneWatch *self);

static void
settle (gpointer data)
{
  WgSceneWatch *self = data;

  self->timeout = 0;
  watch_all (self);
  g_signal_emit (self, changed_signal, 0);
}

static void
note_event (WgSceneWatch *self, GFile *file, GFile *other, GFileMonitorEvent event)
{
  g_autofree char *name = g_file_get_basename (file);
  const char *extension = wg_path_get_extension (name);

  /* A folder that was replaced needs a new monitor. */
  if (event == G_FILE_MONITOR_EVENT_CREATED || event == G_FILE_MONITOR_EVENT_DELETED)
    g_hash_table_remove (self->monitors, g_file_peek_path (file));
  if (self->timeout == 0 &&
      (g_hash_table_contains (self->names, name) || wg_text_equal_blind (extension, "png") ||
       wg_text_equal_blind (extension, "obj")))
    self->timeout = g_timeout_add_once (SETTLING_MS, settle, self);
}

static void
watch_inside (WgSceneWatch *self, const char *folder)
{
  g_autoptr (GFile) file = g_file_new_for_path (folder);

  if (g_hash_table_contains (self->monitors, folder) || !g_file_test (folder, G_FILE_TEST_IS_DIR))
    return;

  GFileMonitor *monitor = g_file_monitor_directory (file, G_FILE_MONITOR_NONE, NULL, NULL);
  if (monitor != NULL)
    {
      g_signal_connect_object (monitor, "changed", G_CALLBACK (note_event), self,
                               G_CONNECT_SWAPPED);
      g_hash_table_insert (self->monitors, g_strdup (folder), monitor);
    }
}

/* Notices PATH itself coming, going or changing. */
static void
watch_beside (WgSceneWatch *self, const char *path)
{
  g_autofree char *folder = g_path_get_dirname (path);

  g_hash_table_add (self->names, g_path_get_basename (path));
  watch_inside (self, folder);
}

static void
watch_all (WgSceneWatch *self)
{
  char *target = realpath (self->path, NULL);

  watch_beside (self, self->path);
  if (target != NULL)
    watch_beside (self, target);
  free (target);

  for (int kind = 0; kind < WG_N_ASSET_KINDS; kind++)
    {
      g_auto (GStrv) folders = wg_asset_list_folders (kind, self->path);

      for (guint i = 0; folders[i] != NULL; i++)
        {
          watch_beside (self, folders[i]);
          watch_inside (self, folders[i]);
        }
    }
}

WgSceneWatch *
wg_scene_watch_new (const char *world_path)
{
  WgSceneWatch *self = g_object_new (WG_TYPE_SCENE_WATCH, NULL);

  self->path = g_canonicalize_filename (world_path, NULL);
  watch_all (self);
  return self;
}

static void
wg_scene_watch_finalize (GObject *object)
{
  WgSceneWatch *self = WG_SCENE_WATCH (object);

  g_clear_handle_id (&self->timeout, g_source_remove);
  g_hash_table_unref (self->monitors);
  g_hash_table_unref (self->names);
  g_free (self->path);
  G_OBJECT_CLASS (wg_scene_watch_parent_class)->finalize (object);
}

static void
wg_scene_watch_class_init (WgSceneWatchClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = wg_scene_watch_finalize;
  changed_signal = g_signal_new ("changed", WG_TYPE_SCENE_WATCH, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                 NULL, G_TYPE_NONE, 0);
}

static void
wg_scene_watch_init (WgSceneWatch *self)
{
  self->monitors = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_object_unref);
  self->names = g_hash_table_new_full (wg_text_hash_blind, wg_text_equal_blind, g_free, NULL);
}
