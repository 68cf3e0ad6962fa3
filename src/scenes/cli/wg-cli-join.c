#include "base/wg-limits.h"
#include "base/wg-path.h"
#include "base/wg-sandbox.h"
#include "scenes/cli/wg-cli-sync.h"
#include "scenes/sync/wg-inbox.h"
#include "scenes/sync/wg-viewer.h"

static char *folder;
static gboolean once;
static int most_mib = WG_MAX_RECEIVED_BYTES / WG_MIB;
static int patience = WG_SYNC_PATIENCE_SECONDS;

static const GOptionEntry options[] = {
  { "into", 0, 0, G_OPTION_ARG_FILENAME, &folder,
    N_ ("The folder that gets world.json and received/"), "DIR" },
  { "once", 0, 0, G_OPTION_ARG_NONE, &once, N_ ("Leave after the first complete world") },
  { "max-size", 0, 0, G_OPTION_ARG_INT, &most_mib,
    N_ ("The most that the world and its files may take, in MiB (1024)"), "N" },
  { "timeout", 0, 0, G_OPTION_ARG_INT, &patience,
    N_ ("How long a host may be silent before its first world (30)"), "SECONDS" },
  { 0 },
};

static gboolean
leave (gpointer viewer)
{
  wg_viewer_leave (viewer);
  return G_SOURCE_CONTINUE;
}

static void
follow (WgViewer *viewer)
{
  const WgViewerStatus *status = wg_viewer_get_status (viewer);
  gboolean announced = once;

  g_signal_connect (viewer, "warning", G_CALLBACK (wg_cli_warn), NULL);
  wg_cli_catch_interrupts (leave, viewer);
  while (status->state != WG_VIEWER_ENDED)
    {
      g_main_context_iteration (NULL, TRUE);
      if (!announced && status->state == WG_VIEWER_FOLLOWING)
        {
          g_autofree char *path = wg_path_display (wg_viewer_get_world_path (viewer));

          g_printerr (_ ("Following %s in %s. Press Ctrl+C to leave.\n"),
                      wg_viewer_get_address (viewer), path);
          announced = TRUE;
        }
    }
  wg_cli_catch_interrupts (NULL, NULL);
}

static WgExit
run (WgCli *cli)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GNetworkAddress) address = wg_sync_address_parse (cli->arguments[0], &error);

  if (address == NULL)
    return wg_cli_fail_with (NULL, error);
  if (folder == NULL || *folder == '\0')
    return wg_cli_fail (_ ("Say where to keep the scene with --into DIR."));
  if (most_mib < 1 || patience < 1)
    return wg_cli_fail (_ ("--max-size and --timeout take a number from 1 up."));

  g_autofree char *world = g_build_filename (folder, WG_INBOX_WORLD, NULL);
  if (!wg_sandbox_check_output (world, &error))
    return wg_cli_fail_with (NULL, error);

  g_autoptr (WgViewer) viewer = wg_viewer_new (
      address, &(WgReplicaOptions){ folder, most_mib * WG_MIB, once, cli->overwrite }, patience);
  const WgViewerStatus *status = wg_viewer_get_status (viewer);
  follow (viewer);
  if (g_error_matches (status->error, WG_ERROR, WG_ERROR_EXISTS))
    {
      wg_cli_fail_with (NULL, status->error);
      if (cli->json)
        wg_json_add_null (cli->report, "world");
      return WG_EXIT_FOUND;
    }
  if (status->error != NULL)
    return wg_cli_fail_with (NULL, status->error);
  if (status->totals.revision == 0)
    return wg_cli_fail (_ ("Interrupted before a scene had arrived."));

  wg_json_add_text (cli->report, "world", wg_viewer_get_world_path (viewer));
  wg_json_add_int (cli->report, "object_count", status->totals.n_objects);
  wg_json_add_int (cli->report, "received_files", status->totals.n_files);
  wg_json_add_int (cli->report, "received_bytes", status->totals.n_bytes);
  return status->totals.n_left_alone > 0 ? WG_EXIT_FOUND : WG_EXIT_DONE;
}

const WgCommand wg_join_command = {
  "join",
  "ADDRESS:PORT --into DIR",
  N_ ("Follow a scene that Waterglass or Nova shares"),
  1,
  1,
  options,
  run,
  .writes_many = TRUE,
};
