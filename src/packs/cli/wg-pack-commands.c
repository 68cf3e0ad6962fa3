#include "packs/cli/wg-pack-commands.h"

#include "base/wg-path.h"
#include "files/wg-file.h"
#include "unreal/wg-games.h"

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
