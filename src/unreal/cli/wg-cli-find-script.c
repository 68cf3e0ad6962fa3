/* `find-script`: the Text page's Find in All Scripts. */
#include "unreal/classes/wg-script-text.h"
#include "unreal/cli/wg-unreal-commands.h"
#include "unreal/wg-games.h"

/* Any package of a game will do to find the others. */
static WgUePackage *
find_package (WgCli *cli, WgNode *node, WgGame **game, GError **error)
{
  WgContext *context = wg_document_get_context (cli->document);
  const char *path = wg_node_get_info (node)->file;

  if (!wg_node_has_flag (node, WG_NODE_FOLDER))
    {
      WgUePackage *package =
          wg_game_get_package (*game = wg_games_get_for_file (context, path), path, error);

      if (package == NULL || package->errors[WG_UE_SECTION_HEADER] == NULL)
        return package;
      g_propagate_error (error, g_error_copy (package->errors[WG_UE_SECTION_HEADER]));
      return NULL;
    }

  g_autoptr (GPtrArray) packages =
      wg_game_load_packages (*game = wg_games_get_for_folder (context, path), cli->problems, NULL);
  if (packages->len == 0)
    wg_fail (error, WG_ERROR_USAGE,
             _ ("This is no Unreal game’s folder. Name that, or one of its packages."));
  return packages->len > 0 ? packages->pdata[0] : NULL;
}

static WgExit
run (WgCli *cli)
{
  g_autoptr (WgNode) node = wg_cli_open (cli, cli->arguments[0], NULL);
  g_autoptr (GError) error = NULL;
  WgGame *game;

  if (node == NULL)
    return WG_EXIT_FAILED;

  WgUePackage *package = find_package (cli, node, &game, &error);
  if (package == NULL)
    return wg_cli_fail_with (node, error);

  g_autoptr (GPtrArray) matches = wg_relations_new ();
  g_autofree char *phrase = g_utf8_make_valid (cli->arguments[1], -1);
  g_autofree char *scope = wg_script_text_search (game, package, phrase, matches, NULL);
  wg_json_add_text (cli->report, "note", scope);
  wg_json_add_bool (cli->report, "complete", matches->len < WG_MAX_TEXT_MATCHES);
  wg_json_begin_array (cli->report, "matches");
  for (guint i = 0; i < matches->len; i++)
    {
      const WgRelation *match = matches->pdata[i];
      const char *colon = strrchr (match->title, ':');
      g_autofree char *class = g_strndup (match->title, colon - match->title);

      wg_json_begin_object (cli->report, NULL);
      wg_json_add_text (cli->report, "class", class);
      wg_json_add_int (cli->report, "line", g_ascii_strtoll (colon + 1, NULL, 10));
      wg_json_add_text (cli->report, "text", match->subtitle);
      json_builder_end_object (cli->report);
    }
  json_builder_end_array (cli->report);
  return WG_EXIT_DONE;
}

const WgCommand wg_find_script_command = {
  "find-script",
  "GAME TEXT",
  N_ ("Find the lines of an Unreal game’s scripts that have some text"),
  2,
  2,
  .run = run
};
