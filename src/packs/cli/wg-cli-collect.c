#include "packs/cli/wg-pack-commands.h"
#include "packs/wg-collect.h"

static char *output;

static const GOptionEntry options[] = {
  { "output", 'o', 0, G_OPTION_ARG_FILENAME, &output,
    N_ ("A new folder, which gets a Textures folder"), "OUT" },
  { 0 },
};

static WgExit
run (WgCli *cli)
{
  WgGame *game = wg_cli_open_game (cli, cli->arguments[0]);

  if (game == NULL || !wg_cli_check_output (cli, output))
    return WG_EXIT_FAILED;

  g_autoptr (WgReviews) reviews = wg_cli_load_reviews (cli);
  g_autoptr (GError) error = NULL;
  g_autoptr (GPtrArray) files = wg_collect (game, cli->arguments[1], output, reviews, cli->problems,
                                            &cli->progress, NULL, &error);
  if (files == NULL)
    return wg_cli_fail_with (NULL, error);

  wg_json_begin_array (cli->report, "files");
  for (guint i = 0; i < files->len; i++)
    {
      const WgCollected *file = files->pdata[i];

      wg_json_begin_object (cli->report, NULL);
      wg_json_add_text (cli->report, "file", file->file);
      wg_json_add_text (cli->report, "object", file->object);
      wg_json_add_bool (cli->report, "copied", file->copied);
      wg_json_add_text (cli->report, "message", file->message);
      json_builder_end_object (cli->report);
    }
  json_builder_end_array (cli->report);
  return WG_EXIT_DONE;
}

const WgCommand wg_collect_command = {
  "collect",
  "ROOT DIR -o OUT",
  N_ ("Copy an upscaler’s DDS files into the game’s layout"),
  2,
  2,
  options,
  run,
};
