#include "bsp/wg-map-search.h"

#include "base/table/wg-filter.h"
#include "bsp/entities/wg-entity-table.h"
#include "bsp/wg-map-content.h"

#include <glib/gi18n.h>

/* Takes ownership of `address`. */
static void
add (WgSearch *search,
     const char *name,
     const char *kind,
     const char *icon,
     const WgLocation *bytes,
     WgAddress *address)
{
  g_autofree char *file = g_filename_display_basename (address->file),
                  *place = g_strjoin (" · ", kind, file, NULL);

  wg_search_add (search, &(WgNodeInfo){ name, place, icon }, bytes, address);
}

/* An entity without a name is told from the others of its class by where it stands. */
static void
add_entity (WgSearch *search, const WgBsp *bsp, const WgEntities *entities, const WgEntity *entity)
{
  const char *class = wg_entity_lookup (entities, entity, "classname") ?: _ ("Entity");
  const char *name = wg_entity_lookup (entities, entity, "targetname")
                         ?: wg_entity_lookup (entities, entity, "script_name");
  const char *detail =
      wg_entity_lookup (entities, entity, "origin") ?: wg_entity_lookup (entities, entity, "model");
  gboolean is_named = name != NULL && *name != '\0';

  add (search, is_named ? name : class, is_named ? class : detail ?: _ ("Entity"), "mark-location-symbolic", &entity->location, wg_map_make_entity_address (bsp, entity));
}

static gboolean
is_expression (const WgSearch *search)
{
  return strpbrk (wg_search_get_query (search), "=<>~") != NULL;
}

void
wg_map_search_entities (WgSearch *search, const WgBsp *bsp, WgEntities *entities)
{
  static const char *const keys[] = { "classname", "targetname", "script_name", "model" };

  g_return_if_fail (search != NULL && entities != NULL);

  g_autoptr (WgTable) table = is_expression (search) ? wg_entities_tabulate (entities) : NULL;
  g_autoptr (WgRows) found =
      table != NULL ? wg_table_filter (table, wg_search_get_query (search), NULL, NULL) : NULL;
  for (guint row = 0; row < entities->list->len; row++)
    {
      const WgEntity *entity = wg_entities_get (entities, row);
      const char *values[G_N_ELEMENTS (keys)];

      for (gsize i = 0; i < G_N_ELEMENTS (keys); i++)
        values[i] = wg_entity_lookup (entities, entity, keys[i]);
      if (found != NULL ? wg_rows_find (found, row) >= 0
                        : wg_search_matches (search, values, G_N_ELEMENTS (values)))
        add_entity (search, bsp, entities, entity);
    }
}

/* The first column of `table` has the names. Paths are typed with either kind of slash. */
static void
search_names (WgSearch *search,
              const WgBsp *bsp,
              const WgTable *table,
              const char *key,
              const char *kind,
              const char *icon)
{
  g_auto (WgRowWalk) walk = wg_row_walk_start (table, NULL, 0, table->n_rows);

  while (wg_row_walk_next (&walk))
    {
      WgDatum name = wg_cursor_get (&walk.cursor, 0);
      g_autofree char *forward =
          name.kind == WG_VALUE_TEXT ? g_strdelimit (g_strdup (name.text), "\\", '/') : NULL;

      if (forward != NULL &&
          wg_search_matches (search, (const char *[]){ name.text, forward, kind }, 3))
        add (search, name.text, kind, icon, &name.location,
             wg_map_make_part_address (bsp, key, &name.location));
    }
}

void
wg_map_search (WgSearch *search, const WgBsp *bsp)
{
  g_return_if_fail (search != NULL && bsp != NULL);

  g_autoptr (WgEntities) entities = wg_map_load_entities (bsp, NULL);
  g_autoptr (WgTable) materials = wg_map_tabulate_materials (bsp, NULL);
  g_autoptr (WgStaticProps) props = wg_static_props_load (bsp, NULL);

  search_names (search, bsp, materials, "Materials", _ ("Material"), "image-x-generic-symbolic");
  wg_map_search_entities (search, bsp, entities);
  if (props != NULL)
    search_names (search, bsp, props->models, WG_PROP_MODELS_KEY, _ ("Static prop"),
                  "wg-object-symbolic");
}
