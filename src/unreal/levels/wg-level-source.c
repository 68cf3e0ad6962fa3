#include "unreal/levels/wg-level-source.h"

#include "unreal/wg-games.h"
#include "unreal/wg-package-node.h"

#include <glib/gi18n.h>

WgUePackage *
wg_level_source_find (WgDocument *document, WgNode *node, WgGame **game, GError **error)
{
  const char *file = wg_node_get_info (node)->file;

  if (!WG_IS_PACKAGE_NODE (wg_node_get_file (node)))
    {
      wg_fail (error, WG_ERROR_USAGE,
               _ ("This is not an Unreal package. Choose a map, such as a .unr file."));
      return NULL;
    }
  *game = wg_games_get_for_file (wg_document_get_context (document), file);
  return wg_game_get_package (*game, file, error);
}
