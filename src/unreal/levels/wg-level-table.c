#include "unreal/levels/wg-level-table.h"

#include <glib/gi18n.h>

WgTable *
wg_level_tabulate (const WgLevel *level)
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
