#include "document/wg-level-source.h"

#include "document/wg-package-node.h"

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
  *game = wg_games_get_for_file (wg_document_get_games (document), file);
  return wg_game_get_package (*game, file, error);
}

WgTable *
wg_level_source_tabulate (const WgLevel *level)
{
  WgTable *table = wg_table_new_list ("s:texture s:flags s:detail s:macro");

  for (guint i = 0; i < level->n_surfaces; i++)
    {
      const WgSurface *surface = &level->surfaces[i];
      WgDress dress = wg_level_dress (level, surface, NULL);
      g_autofree char *flags = wg_flags_describe (dress.flags);
      g_autofree char *fallback =
          surface->material == NULL ? g_strdup_printf (_ ("%s (default)"), dress.base->name) : NULL;

      wg_table_add_row (table, &surface->stored->record);
      wg_table_add_text (table, surface->material != NULL ? surface->material->name : fallback,
                         NULL);
      wg_table_add_text (table, flags, NULL);
      wg_table_add_text (table, dress.detail != NULL ? dress.detail->name : NULL, NULL);
      wg_table_add_text (table, dress.macro != NULL ? dress.macro->name : NULL, NULL);
    }
  return table;
}
