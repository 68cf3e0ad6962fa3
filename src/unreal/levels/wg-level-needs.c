#include "unreal/levels/wg-level-needs.h"

#include "base/wg-text.h"

#include <glib/gi18n.h>

#define PACKAGES_NAMED 4

static int
compare_needs (gconstpointer a, gconstpointer b, gpointer counts)
{
  return (GPOINTER_TO_INT (g_hash_table_lookup (counts, b)) -
          GPOINTER_TO_INT (g_hash_table_lookup (counts, a)))
             ?: strcmp (a, b);
}

static GHashTable *
count_by_package (const WgUnrealWorld *world)
{
  GHashTable *counts = g_hash_table_new_full (wg_text_case_hash, wg_text_case_equal, g_free, NULL);

  for (guint i = 0; i < world->n_surfaces; i++)
    {
      const WgUnrealMaterial *material = world->surfaces[i].material;

      if (material == NULL || material->export.package != NULL || material->origin.reference >= 0)
        continue;

      char *package = g_strndup (material->name, strcspn (material->name, "."));
      g_hash_table_insert (
          counts, package,
          GINT_TO_POINTER (GPOINTER_TO_INT (g_hash_table_lookup (counts, package)) + 1));
    }
  return counts;
}

char *
wg_unreal_world_describe_needs (const WgUnrealWorld *world)
{
  g_autoptr (GHashTable) counts = count_by_package (world);
  g_autoptr (GList) packages =
      g_list_sort_with_data (g_hash_table_get_keys (counts), compare_needs, counts);
  g_autoptr (GString) list = g_string_new (NULL);
  guint n_named = 0;

  if (packages == NULL)
    return NULL;
  for (const GList *item = packages; item != NULL && n_named < PACKAGES_NAMED; item = item->next)
    g_string_append_printf (list, "%s%s (%d)", n_named++ > 0 ? ", " : "", (const char *) item->data,
                            GPOINTER_TO_INT (g_hash_table_lookup (counts, item->data)));
  if (g_hash_table_size (counts) > n_named)
    g_string_append_printf (list, _ (" and %u more"), g_hash_table_size (counts) - n_named);
  return g_strdup_printf (_ ("Surfaces lack their textures from %s. Put each package beside the "
                             "map and reload, or choose Use a Game’s Files… in the Open menu."),
                          list->str);
}
