#include "packs/cli/wg-pack-commands.h"

#include "base/wg-path.h"
#include "files/wg-file.h"
#include "unreal/wg-games.h"
#include "unreal/wg-package-node.h"

WgGame *
wg_cli_open_game (WgCli *cli, const char *root)
{
  g_autofree char *folder = g_canonicalize_filename (root, NULL), *display = wg_path_display (root);

  if (wg_file_is_container (folder))
    return wg_games_get_for_folder (wg_document_get_context (cli->document), folder);
  wg_cli_fail (_ ("%s is not a folder. Name the folder that holds the game’s System and Textures."),
               display);
  return NULL;
}

WgReviews *
wg_cli_load_reviews (WgCli *cli)
{
  WgReviews *reviews = wg_reviews_new ();
  g_autoptr (GError) error = NULL;
  g_autofree char *path = wg_reviews_dup_path ();

  if (!wg_reviews_load (reviews, &error))
    wg_problems_add (cli->problems, WG_SEVERITY_WARNING, path, NULL, WG_NO_OFFSET, "%s",
                     error->message);
  return reviews;
}

gboolean
wg_cli_choose_target (const char *name, const char *choices, WgTarget *target)
{
  int choice = wg_cli_choose ("--target", name, choices);

  *target = MAX (choice, 0);
  return choice >= 0;
}

static WgUePackage *
load_package (WgCli *cli, const char *path, WgGame **game)
{
  g_autoptr (WgNode) node = wg_cli_open (cli, path, NULL);
  g_autoptr (GError) error = NULL;

  if (node == NULL)
    return NULL;
  if (!WG_IS_PACKAGE_NODE (node))
    {
      wg_fail (&error, WG_ERROR_USAGE, _ ("This is no Unreal package. Name two packages."));
      wg_cli_fail_with (node, error);
      return NULL;
    }
  /* Both belong to the first one's game, where the second finds the palettes that it imports. */
  *game = *game ?: wg_package_node_get_game (WG_PACKAGE_NODE (node));

  WgUePackage *package = wg_package_diff_load (*game, wg_node_get_info (node)->file, &error);
  if (package == NULL)
    wg_cli_fail_with (node, error);
  return package;
}

GArray *
wg_cli_diff_packages (WgCli *cli, WgGame **game)
{
  *game = NULL;

  WgUePackage *before = load_package (cli, cli->arguments[0], game),
              *after = before != NULL ? load_package (cli, cli->arguments[1], game) : NULL;
  return after != NULL ? wg_package_diff (before, after, &cli->progress, NULL) : NULL;
}
