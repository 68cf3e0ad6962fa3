#include "unreal/levels/wg-level-table.h"

#include <glib/gi18n.h>

WgTable *
wg_unreal_world_tabulate (const WgUnrealWorld *world)
{
  WgTable *table = wg_table_new_list ("s:texture s:flags s:detail s:macro");

  for (guint i = 0; i < world->n_surfaces; i++)
    {
      const WgSurface *surface = &world->surfaces[i];
      WgResolvedMaterial resolved = wg_unreal_world_resolve (world, surface, NULL);
      g_autofree char *flags = wg_flags_describe (resolved.flags);
      g_autofree char *fallback = surface->material == NULL
                                      ? g_strdup_printf (_ ("%s (default)"), resolved.base->name)
                                      : NULL;

      wg_table_add_row (table, &surface->stored->record);
      wg_table_add_text (table, surface->material != NULL ? surface->material->name : fallback,
                         NULL);
      wg_table_add_text (table, flags, NULL);
      wg_table_add_text (table, resolved.detail != NULL ? resolved.detail->name : NULL, NULL);
      wg_table_add_text (table, resolved.macro != NULL ? resolved.macro->name : NULL, NULL);
    }
  return table;
}

WgTable *
wg_unreal_world_summarise (const WgUnrealWorld *world)
{
  g_return_val_if_fail (world != NULL, NULL);

  WgTable *table = wg_table_new_list ("s:texture s:features");

  for (guint i = 0; i < world->n_surfaces; i++)
    {
      WgResolvedMaterial resolved = wg_unreal_world_resolve (world, &world->surfaces[i], NULL);
      const char *dot = strrchr (resolved.base->name, '.');
      g_autofree char *flags = wg_flags_describe (resolved.flags);
      const char *parts[] = { resolved.detail != NULL ? _ ("Detail") : "",
                              resolved.macro != NULL ? _ ("Macro") : "", flags };
      g_autoptr (GString) has = g_string_new (NULL);

      for (gsize part = 0; part < G_N_ELEMENTS (parts); part++)
        g_string_append (g_string_append (has, has->len > 0 && *parts[part] != '\0' ? ", " : ""),
                         parts[part]);
      wg_table_add_row (table, NULL);
      wg_table_add_text (table, dot != NULL ? dot + 1 : resolved.base->name, NULL);
      wg_table_add_text (table, has->str, NULL);
    }
  return table;
}
