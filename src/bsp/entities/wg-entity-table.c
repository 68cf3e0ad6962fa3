#include "bsp/entities/wg-entity-table.h"

#include "base/wg-limits.h"
#include "base/wg-text.h"

static void
describe_entity (gpointer owner, gint64 row, WgField *group)
{
  const WgEntity *entity = wg_entities_get (owner, row);

  wg_field_set_note (group, "%s", wg_entity_lookup (owner, entity, "classname") ?: "");
  for (guint i = 0; i < MIN (entity->n_pairs, WG_MAX_LUMP_FIELDS); i++)
    {
      const WgEntityPair *pair = wg_entity_get_pair (owner, entity, i);
      g_autofree char *name = wg_text_make_visible (pair->key);
      WgLocation bytes = { entity->location.source, entity->location.offset + pair->start,
                           pair->value_start + pair->value_size + 1 - pair->start };

      wg_field_set_text (wg_field_add (group, name, "text", &bytes), "%s", pair->value);
    }
}

static const char *
look_up_key (gpointer owner, gint64 row, const char *key, guint nth)
{
  const WgEntity *entity = wg_entities_get (owner, row);

  for (guint i = 0; i < entity->n_pairs && nth < WG_MAX_KEY_REPEATS; i++)
    if (wg_text_case_equal (wg_entity_get_pair (owner, entity, i)->key, key) && nth-- == 0)
      return wg_entity_get_pair (owner, entity, i)->value;
  return NULL;
}

WgTable *
wg_entities_tabulate (WgEntities *entities)
{
  static const char *const keys[] = { "classname", "targetname", "origin", "target", "model" };
  WgTable *table = wg_table_new_list (
      "s:part q:index s:classname s:targetname s:origin s:target s:model s:other_keys");

  table->describe = describe_entity;
  table->lookup = look_up_key;
  table->owner = wg_entities_ref (entities);
  table->free_owner = (GDestroyNotify) wg_entities_unref;
  for (guint row = 0; row < entities->list->len; row++)
    {
      const WgEntity *entity = wg_entities_get (entities, row);
      const WgEntityPair *shown[G_N_ELEMENTS (keys)];
      g_autoptr (GString) others = g_string_new (NULL);

      wg_table_add_row (table, &entity->location);
      wg_table_add_text (table, entity->part, NULL);
      wg_table_add_number (table, entity->index, NULL);
      for (gsize i = 0; i < G_N_ELEMENTS (keys); i++)
        if ((shown[i] = wg_entity_find_pair (entities, entity, keys[i])) == NULL)
          wg_table_add_text (table, NULL, NULL);
        else
          wg_table_add_text (table, shown[i]->value,
                             &(WgLocation){ entity->location.source,
                                            entity->location.offset + shown[i]->value_start,
                                            shown[i]->value_size });
      for (guint i = 0; i < entity->n_pairs; i++)
        {
          const WgEntityPair *pair = wg_entity_get_pair (entities, entity, i);
          gsize column = 0;

          while (column < G_N_ELEMENTS (keys) && shown[column] != pair)
            column++;
          if (column == G_N_ELEMENTS (keys))
            g_string_append_printf (others, "%s%s=\"%s\"", others->len > 0 ? " " : "", pair->key,
                                    pair->value);
        }
      wg_table_add_text (table, others->str, NULL);
    }
  return table;
}

const WgEntities *
wg_entity_table_get_entities (const WgTable *table)
{
  return table != NULL && table->describe == describe_entity ? table->owner : NULL;
}
