#include "base/wg-limits.h"
#include "base/wg-path.h"
#include "files/wg-file.h"
#include "scenes/cli/wg-cli-sync.h"
#include "scenes/sync/wg-host.h"
#include "scenes/sync/wg-sync-names.h"
#include "scenes/wg-scene-editor.h"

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
  WgHost *host;
  WgProblems *remarks; /* on the file as it was first read */
  GHashTable *said;    /* what was wrong with the last scene, so that it is not said again */
  gboolean has_stopped;
} Hosting;

static void
pass_on (Hosting *hosting, WgSceneEditor *editor)
{
  WgScene *scene = wg_scene_editor_get_scene (editor);
  g_autoptr (WgProblems) problems = wg_problems_new ();
  g_autoptr (GHashTable) said = hosting->said;

  wg_host_set_scene (hosting->host, scene);
  wg_problems_add_all (problems, wg_scene_editor_get_remarks (editor) ?: hosting->remarks);
  wg_scene_check (scene, NULL, problems);

  g_autoptr (GPtrArray) list = wg_problems_list (problems);
  hosting->said = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  for (guint i = 0; i < list->len; i++)
    {
      char *line = wg_problem_format (list->pdata[i]);

      if (said == NULL || !g_hash_table_contains (said, line))
        wg_cli_warn (NULL, line);
      g_hash_table_add (hosting->said, line);
    }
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
announce (WgCli *cli, WgHost *host)
{
  g_autofree char *address = wg_sync_address_to_string (wg_host_get_address (host));
  g_autofree char *name = wg_path_display_name (cli->arguments[0]);

  if (!wg_host_is_loopback (host))
    wg_cli_warn (NULL, _ ("The protocol has no password and no encryption. Anyone who can reach "
                          "this port gets the scene with its textures and meshes."));
  if (cli->json)
    wg_json_add_text (cli->report, "address", address);
  (cli->json ? g_printerr : g_print) (_ ("Sharing %s on %s (Ctrl+C stops)\n"), name, address);
  (void) fflush (stdout);
}

/* An editor that is given no edits just follows the scene's files. */
static void
serve (WgCli *cli, WgHost *host, WgScene *scene, WgProblems *remarks)
{
  g_autoptr (WgSceneEditor) editor = wg_scene_editor_new (scene);
  Hosting hosting = { host, remarks };

  g_signal_connect_swapped (editor, "changed", G_CALLBACK (pass_on), &hosting);
  g_signal_connect (editor, "notice", G_CALLBACK (wg_cli_warn), NULL);
  g_signal_connect_swapped (host, "stopped", G_CALLBACK (note_stop), &hosting);
  g_signal_connect (host, "news", G_CALLBACK (wg_cli_tell), NULL);
  g_signal_connect (host, "warning", G_CALLBACK (wg_cli_warn), NULL);
  pass_on (&hosting, editor);
  wg_cli_catch_interrupts (stop, host);
  announce (cli, host);
  while (!hosting.has_stopped)
    g_main_context_iteration (NULL, TRUE);
  wg_cli_catch_interrupts (NULL, NULL);
  g_hash_table_unref (hosting.said);
}

static WgExit
run (WgCli *cli)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GInetSocketAddress) address =
      wg_sync_address_parse_local (listen_text ?: "127.0.0.1", &error);

  if (address == NULL)
    return wg_cli_fail_with (NULL, error);

  g_autoptr (WgProblems) remarks = wg_problems_new ();
  g_autoptr (WgSource) source = wg_file_open (cli->arguments[0], &error);
  g_autoptr (WgScene) scene = source != NULL ? wg_scene_open (source, NULL, remarks, &error) : NULL;
  if (scene == NULL)
    {
      g_autofree char *path = wg_path_display (cli->arguments[0]);

      return wg_cli_fail ("%s: %s", path, error->message);
    }

  g_autoptr (WgHost) host =
      wg_host_new (address, WG_SYNC_PATIENCE_SECONDS * G_TIME_SPAN_SECOND, &error);
  if (host == NULL)
    return wg_cli_fail_with (NULL, error);
  serve (cli, host, scene, remarks);
  return WG_EXIT_DONE;
}

const WgCommand wg_host_command = {
  "host",  "WORLD", N_ ("Share a scene, and the changes to its files, until interrupted"), 1, 1,
  options, run,
};
