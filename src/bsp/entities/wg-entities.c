#include "bsp/entities/wg-entities.h"

#include "base/wg-text.h"

WgEntities *
wg_entities_new (void)
{
  WgEntities *entities = g_atomic_rc_box_new0 (WgEntities);

  entities->list = g_array_new (FALSE, FALSE, sizeof (WgEntity));
  entities->pairs = g_array_new (FALSE, FALSE, sizeof (WgEntityPair));
  entities->texts = g_string_chunk_new (4096);
  entities->sources = g_ptr_array_new_with_free_func ((GDestroyNotify) wg_source_unref);
  entities->incomplete = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  entities->named = g_hash_table_new_full (wg_text_case_hash, wg_text_case_equal, NULL,
                                           (GDestroyNotify) g_array_unref);
  return entities;
}

WgEntities *
wg_entities_ref (WgEntities *entities)
{
  g_return_val_if_fail (entities != NULL, NULL);

  return g_atomic_rc_box_acquire (entities);
}

static void
entities_clear (gpointer data)
{
  WgEntities *entities = data;

  g_array_unref (entities->list);
  g_array_unref (entities->pairs);
  g_string_chunk_free (entities->texts);
  g_ptr_array_unref (entities->sources);
  g_hash_table_unref (entities->incomplete);
  g_hash_table_unref (entities->named);
}

void
wg_entities_unref (WgEntities *entities)
{
  g_return_if_fail (entities != NULL);

  g_atomic_rc_box_release_full (entities, entities_clear);
}

void
wg_entities_add (WgEntities *entities, const WgEntity *entity)
{
  g_return_if_fail (entities != NULL && entity != NULL);

  const char *name = wg_entity_lookup (entities, entity, "targetname");
  if (name != NULL && *name != '\0')
    {
      GArray *numbers = g_hash_table_lookup (entities->named, name);

      if (numbers == NULL)
        g_hash_table_insert (entities->named, (gpointer) name,
                             numbers = g_array_new (FALSE, FALSE, sizeof (guint)));
      g_array_append_val (numbers, entities->list->len);
    }
  g_array_append_vals (entities->list, entity, 1);
}

void
wg_entities_mark_incomplete (WgEntities *entities, const char *part)
{
  g_return_if_fail (entities != NULL && part != NULL);

  g_hash_table_add (entities->incomplete, g_strdup (part));
}

gboolean
wg_entities_is_incomplete (const WgEntities *entities, const char *part)
{
  g_return_val_if_fail (entities != NULL && part != NULL, FALSE);

  return g_hash_table_contains (entities->incomplete, part) ||
         (entities->parts_unknown && !g_str_equal (part, WG_ENTITIES_OF_LUMP));
}

const WgEntity *
wg_entities_get (const WgEntities *entities, guint index)
{
  g_return_val_if_fail (entities != NULL, NULL);

  return &g_array_index (entities->list, WgEntity, index);
}

const WgEntityPair *
wg_entity_get_pair (const WgEntities *entities, const WgEntity *entity, guint index)
{
  g_return_val_if_fail (entities != NULL, NULL);

  return &g_array_index (entities->pairs, WgEntityPair, entity->first_pair + index);
}

const WgEntityPair *
wg_entity_find_pair (const WgEntities *entities, const WgEntity *entity, const char *key)
{
  for (guint i = 0; i < entity->n_pairs; i++)
    if (wg_text_case_equal (wg_entity_get_pair (entities, entity, i)->key, key))
      return wg_entity_get_pair (entities, entity, i);
  return NULL;
}

const char *
wg_entity_lookup (const WgEntities *entities, const WgEntity *entity, const char *key)
{
  const WgEntityPair *pair = wg_entity_find_pair (entities, entity, key);

  return pair != NULL ? pair->value : NULL;
}

gboolean
wg_entity_get_numbers (
    const WgEntities *entities, const WgEntity *entity, const char *key, float *numbers, int count)
{
  const char *at = wg_entity_lookup (entities, entity, key);

  for (int i = 0; at != NULL && i < count; i++)
    {
      char *end;

      numbers[i] = g_ascii_strtod (at, &end);
      at = end != at ? end : NULL;
    }
  return at != NULL && at[strspn (at, " \t\r\n")] == '\0';
}

const GArray *
wg_entities_find_named (const WgEntities *entities, const char *name)
{
  g_return_val_if_fail (entities != NULL && name != NULL, NULL);

  return g_hash_table_lookup (entities->named, name);
}

char *
wg_entity_pair_dup_target (const WgEntityPair *pair)
{
  static const char *const keys[] = { "master",         "parentname", "filtername", "damagefilter",
                                      "lightingorigin", "nextkey",    NULL };

  g_return_val_if_fail (pair != NULL, NULL);

  g_autofree char *key = g_ascii_strdown (pair->key, -1);
  /* An output is a target, an input, a parameter, a delay and a count. Newer compilers separate
   * them by the escape character. */
  gsize length = strcspn (pair->value, strchr (pair->value, '\033') != NULL ? "\033" : ",");
  if ((g_str_has_prefix (key, "on") || g_str_has_prefix (key, "out")) &&
      pair->value[length] != '\0')
    return length > 0 ? g_strndup (pair->value, length) : NULL;
  if ((strstr (key, "target") != NULL && !g_str_equal (key, "targetname")) ||
      g_strv_contains (keys, key) || g_str_has_prefix (key, "template"))
    return *pair->value != '\0' ? g_strdup (pair->value) : NULL;
  return NULL;
}

int
wg_entity_pair_get_model (const WgEntityPair *pair)
{
  g_return_val_if_fail (pair != NULL, -1);

  guint64 model;
  return *pair->value == '*' && wg_text_case_equal (pair->key, "model") &&
                 g_ascii_string_to_unsigned (pair->value + 1, 10, 0, G_MAXINT, &model, NULL)
             ? (int) model
             : -1;
}
