#include "base/wg-limits.h"
#include "base/wg-path.h"
#include "cli/wg-cli-sync.h"
#include "document/wg-scene-watch.h"
#include "sync/wg-host.h"
#include "sync/wg-sync-names.h"

#include <stdio.h>

static char *listen_text;

static const GOptionEntry options[] = {
  { "listen", 0, 0, G_OPTION_ARG_STRING, &listen_text,
    N_ ("Where to listen (127.0.0.1:7777). 0.0.0.0 lets other computers join; port 0 takes any "
        "that is free"),
    "ADDRESS:PORT" },
  { 0 },
};

typedef struct
{
  const char *path;
  WgHost *host;
  WgScene *scene;
  GHashTable *said; /* what was wrong at the last reading, so that it is not said again */
  gboolean is_reading;
  gboolean is_stale;
  gboolean has_stopped;
} Hosting;

typedef struct
{
  char *path;
  WgScene *scene; /* the one before, and then the result, which is NULL after a failure */
  WgProblems *problems;
} Reading;

static void
reading_free (Reading *reading)
{
  g_clear_pointer (&reading->scene, wg_scene_unref);
  wg_problems_unref (reading->problems);
  g_free (reading->path);
  g_free (reading);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Reading, reading_free)

static Reading *
reading_new (const Hosting *hosting)
{
  Reading *reading = g_new (Reading, 1);

  *reading = (Reading){ g_strdup (hosting->path),
                        hosting->scene != NULL ? wg_scene_ref (hosting->scene) : NULL,
                        wg_problems_new () };
  return reading;
}

static void
read_scene (Reading *reading)
{
  g_autoptr (WgScene) base = reading->scene;
  g_autoptr (GError) error = NULL;
  g_autoptr (WgSource) source = wg_source_open (reading->path, &error);

  reading->scene = source != NULL ? wg_scene_open (source, base, reading->problems, &error) : NULL;
  if (reading->scene != NULL)
    wg_scene_check (reading->scene, NULL, reading->problems);
  else
    wg_problems_add_error (reading->problems, reading->path, NULL, error);
}

/* Returns whether there was a scene to take. */
static gboolean
take_reading (Hosting *hosting, Reading *reading)
{
  g_autoptr (GPtrArray) problems = wg_problems_list (reading->problems);
  g_autoptr (GHashTable) said = hosting->said;

  hosting->said = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  for (guint i = 0; i < problems->len; i++)
    {
      char *line = wg_problem_format (problems->pdata[i]);

      if (reading->scene == NULL && hosting->scene == NULL)
        wg_cli_fail ("%s", line);
      else if (said == NULL || !g_hash_table_contains (said, line))
        wg_cli_warn (NULL, line);
      g_hash_table_add (hosting->said, line);
    }
  if (reading->scene == NULL)
    return FALSE;
  g_clear_pointer (&hosting->scene, wg_scene_unref);
  hosting->scene = g_steal_pointer (&reading->scene);
  return TRUE;
}

static void
read_on_worker (GTask *task, gpointer source, gpointer reading, GCancellable *cancellable)
{
  read_scene (reading);
  g_task_return_boolean (task, TRUE);
}

static void read_again (Hosting *hosting);

static void
finish_reading (GObject *source, GAsyncResult *result, gpointer data)
{
  Hosting *hosting = data;

  hosting->is_reading = FALSE;
  if (take_reading (hosting, g_task_get_task_data (G_TASK (result))))
    wg_host_set_scene (hosting->host, hosting->scene);
  if (hosting->is_stale)
    read_again (hosting);
}

static void
read_again (Hosting *hosting)
{
  hosting->is_stale = hosting->is_reading;
  if (hosting->is_reading)
    return;

  g_autoptr (GTask) task = g_task_new (NULL, NULL, finish_reading, hosting);
  hosting->is_reading = TRUE;
  g_task_set_task_data (task, reading_new (hosting), (GDestroyNotify) reading_free);
  g_task_run_in_thread (task, read_on_worker);
}

static gboolean
stop (gpointer host)
{
  wg_host_stop (host);
  return G_SOURCE_CONTINUE;
}

static void
note_stop (Hosting *hosting)
{
  hosting->has_stopped = TRUE;
}

static void
announce (WgCli *cli, Hosting *hosting)
{
  g_autofree char *address = wg_sync_address_to_string (wg_host_get_address (hosting->host));
  g_autofree char *name = wg_path_display_name (hosting->path);

  if (!wg_host_is_loopback (hosting->host))
    wg_cli_warn (NULL, _ ("The protocol has no password and no encryption. Anyone who can reach "
                          "this port gets the scene with its textures and meshes."));
  if (cli->json)
    wg_json_add_text (cli->report, "address", address);
  (cli->json ? g_printerr : g_print) (_ ("Sharing %s on %s (Ctrl+C stops)\n"), name, address);
  (void) fflush (stdout);
}

static WgExit
serve (WgCli *cli, Hosting *hosting, GInetSocketAddress *address)
{
  g_autoptr (WgSceneWatch) watch = wg_scene_watch_new (hosting->path);
  g_autoptr (Reading) first = reading_new (hosting);
  g_autoptr (GError) error = NULL;

  read_scene (first);
  if (!take_reading (hosting, first))
    return WG_EXIT_FAILED;

  g_autoptr (WgHost) host = hosting->host =
      wg_host_new (address, WG_SYNC_PATIENCE_SECONDS * G_TIME_SPAN_SECOND, &error);
  if (host == NULL)
    return wg_cli_fail_with (NULL, error);

  g_signal_connect_swapped (watch, "changed", G_CALLBACK (read_again), hosting);
  g_signal_connect_swapped (host, "stopped", G_CALLBACK (note_stop), hosting);
  g_signal_connect (host, "news", G_CALLBACK (wg_cli_tell), NULL);
  g_signal_connect (host, "warning", G_CALLBACK (wg_cli_warn), NULL);
  wg_host_set_scene (host, hosting->scene);
  wg_cli_catch_interrupts (stop, host);
  announce (cli, hosting);
  while (!hosting->has_stopped)
    g_main_context_iteration (NULL, TRUE);
  wg_cli_catch_interrupts (NULL, NULL);
  return WG_EXIT_DONE;
}

static WgExit
run (WgCli *cli)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GInetSocketAddress) address =
      wg_sync_address_parse_local (listen_text ?: "127.0.0.1", &error);
  Hosting hosting = { cli->arguments[0] };
  WgExit status = address != NULL ? serve (cli, &hosting, address) : wg_cli_fail_with (NULL, error);

  g_clear_pointer (&hosting.scene, wg_scene_unref);
  g_clear_pointer (&hosting.said, g_hash_table_unref);
  return status;
}

const WgCommand wg_host_command = {
  "host",  "WORLD", N_ ("Share a scene, and the changes to its files, until interrupted"), 1, 1,
  options, run,
};
