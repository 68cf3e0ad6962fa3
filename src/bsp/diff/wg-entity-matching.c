#include "bsp/diff/wg-entity-matching.h"

#include <math.h>

#define MOST_CANDIDATES 256

const char *const wg_entity_place_keys[] = { "origin", "angles", "angle", NULL };

/* What two entities must share to be matched in one pass. NULL sits the pass out. */
typedef char *(*KeyFunc) (const WgEntities *entities, const WgEntity *entity);

typedef struct
{
  KeyFunc make_key;
  /* Without this, an entity whose twin may be unread would be taken for a stranger nearby. */
  gboolean is_sure;
  gboolean takes_nearest; /* of several with one key, rather than the first */
} Pass;

static int
compare_names (gconstpointer a, gconstpointer b, gpointer data)
{
  return strcmp (a, b);
}

static void
string_free (gpointer string)
{
  g_string_free (string, TRUE);
}

GTree *
wg_entity_gather_keys (const WgEntities *entities, const WgEntity *entity)
{
  GTree *keys = g_tree_new_full (compare_names, NULL, NULL, string_free);

  for (guint i = 0; i < entity->n_pairs; i++)
    {
      const WgEntityPair *pair = wg_entity_get_pair (entities, entity, i);
      GString *values = g_tree_lookup (keys, pair->key);

      /* Only an escape puts a quote in a value, so this joint is hardly ever part of one. */
      if (values != NULL)
        g_string_append_printf (values, "\", \"%s", pair->value);
      else
        g_tree_insert (keys, (gpointer) pair->key, g_string_new (pair->value));
    }
  return keys;
}

/* `ignored` ends with NULL. */
static char *
hash_content (const WgEntities *entities, const WgEntity *entity, const char *const *ignored)
{
  g_autoptr (GTree) keys = wg_entity_gather_keys (entities, entity);
  g_autoptr (GString) text = g_string_new (entity->part);

  for (GTreeNode *node = g_tree_node_first (keys); node != NULL; node = g_tree_node_next (node))
    if (!g_strv_contains (ignored, g_tree_node_key (node)))
      g_string_append_printf (text, "\"%s\"%s\"", (char *) g_tree_node_key (node),
                              ((GString *) g_tree_node_value (node))->str);
  return g_compute_checksum_for_string (G_CHECKSUM_SHA1, text->str, text->len);
}

static char *
key_by_content (const WgEntities *entities, const WgEntity *entity)
{
  return hash_content (entities, entity, (const char *[]){ NULL });
}

/* One more brush entity renumbers the models of all that follow it. */
static char *
key_by_all_but_model (const WgEntities *entities, const WgEntity *entity)
{
  const WgEntityPair *model = wg_entity_find_pair (entities, entity, "model");

  return model != NULL && wg_entity_pair_get_model (model) >= 0
             ? hash_content (entities, entity, (const char *[]){ model->key, NULL })
             : NULL;
}

static char *
key_by_all_but_place (const WgEntities *entities, const WgEntity *entity)
{
  return hash_content (entities, entity, wg_entity_place_keys);
}

static char *
key_by_name (const WgEntities *entities, const WgEntity *entity)
{
  const char *name = wg_entity_lookup (entities, entity, "targetname");

  return name != NULL && *name != '\0' ? g_ascii_strdown (name, -1) : NULL;
}

/* Compilers print the same origin with different numbers of digits. */
static char *
key_by_place (const WgEntities *entities, const WgEntity *entity)
{
  const char *class = wg_entity_lookup (entities, entity, "classname") ?: "";
  float origin[3] = { 0 };

  if (wg_entity_get_numbers (entities, entity, "origin", origin, 3))
    return g_strdup_printf ("%s\"%a %a %a", class, origin[0] + 0.0F, origin[1] + 0.0F,
                            origin[2] + 0.0F);
  return g_strdup_printf ("%s\"%s", class, wg_entity_lookup (entities, entity, "origin") ?: "");
}

/* Some print only six digits, which moves an origin by a fraction of a unit. */
static char *
key_by_rough_place (const WgEntities *entities, const WgEntity *entity)
{
  float origin[3];

  if (!wg_entity_get_numbers (entities, entity, "origin", origin, 3))
    return NULL;
  return g_strdup_printf ("%s\"%a %a %a", wg_entity_lookup (entities, entity, "classname") ?: "",
                          roundf (origin[0]) + 0.0F, roundf (origin[1]) + 0.0F,
                          roundf (origin[2]) + 0.0F);
}

static char *
key_by_name_and_place (const WgEntities *entities, const WgEntity *entity)
{
  g_autofree char *name = key_by_name (entities, entity), *place = key_by_place (entities, entity);

  return g_strconcat (name ?: "", "\"", place, NULL);
}

gboolean
wg_entity_matching_may_be_unread (const WgEntityMatching *matching, int side, guint index)
{
  return wg_entities_is_incomplete (matching->sides[!side],
                                    wg_entities_get (matching->sides[side], index)->part);
}

/* Takes from `waiting`, which has old entities, the one that stood nearest to the new one. */
static guint
take_nearest (const WgEntityMatching *matching, GQueue *waiting, guint index)
{
  GList *nearest = waiting->head, *link = waiting->head;
  float origin[3], other[3], least = INFINITY;

  if (!wg_entity_get_numbers (matching->sides[1], wg_entities_get (matching->sides[1], index),
                              "origin", origin, 3))
    link = NULL;
  for (int i = 0; link != NULL && i < MOST_CANDIDATES; link = link->next, i++)
    if (wg_entity_get_numbers (matching->sides[0],
                               wg_entities_get (matching->sides[0], GPOINTER_TO_UINT (link->data)),
                               "origin", other, 3))
      {
        float distance =
            hypotf (hypotf (origin[0] - other[0], origin[1] - other[1]), origin[2] - other[2]);

        if (distance < least)
          least = distance, nearest = link;
      }

  g_assert (nearest != NULL);
  guint found = GPOINTER_TO_UINT (nearest->data);
  g_queue_delete_link (waiting, nearest);
  return found;
}

/* Among entities with one key, the first goes with the first. */
static void
match (WgEntityMatching *matching, const Pass *pass)
{
  g_autoptr (GHashTable) waiting =
      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) g_queue_free);

  for (int side = 0; side < 2; side++)
    for (guint i = 0; i < matching->sides[side]->list->len; i++)
      {
        g_autofree char *key =
            matching->partners[side][i] < 0 &&
                    (pass->is_sure || !wg_entity_matching_may_be_unread (matching, side, i))
                ? pass->make_key (matching->sides[side], wg_entities_get (matching->sides[side], i))
                : NULL;
        GQueue *queue = key != NULL ? g_hash_table_lookup (waiting, key) : NULL;

        if (key != NULL && side == 0)
          {
            if (queue == NULL)
              g_hash_table_insert (waiting, g_steal_pointer (&key), queue = g_queue_new ());
            g_queue_push_tail (queue, GUINT_TO_POINTER (i));
          }
        else if (queue != NULL && !g_queue_is_empty (queue))
          {
            matching->partners[1][i] = pass->takes_nearest
                                           ? take_nearest (matching, queue, i)
                                           : GPOINTER_TO_UINT (g_queue_pop_head (queue));
            matching->partners[0][matching->partners[1][i]] = i;
          }
      }
}

WgEntityMatching
wg_entity_matching_run (const WgEntities *old, const WgEntities *new)
{
  static const Pass passes[] = { { key_by_content, TRUE },
                                 { key_by_name_and_place },
                                 { key_by_name },
                                 { key_by_all_but_model },
                                 { key_by_place },
                                 { key_by_rough_place },
                                 { key_by_all_but_place, .takes_nearest = TRUE },
                                 { key_by_name, TRUE } };
  WgEntityMatching matching = { { old, new } };

  g_return_val_if_fail (old != NULL && new != NULL, matching);

  for (int side = 0; side < 2; side++)
    {
      guint count = matching.sides[side]->list->len;

      matching.partners[side] = memset (g_new (int, count + 1), 0xFF, sizeof (int) * count);
    }
  for (gsize i = 0; i < G_N_ELEMENTS (passes); i++)
    match (&matching, &passes[i]);
  return matching;
}

void
wg_entity_matching_clear (WgEntityMatching *matching)
{
  g_return_if_fail (matching != NULL);

  g_clear_pointer (&matching->partners[0], g_free);
  g_clear_pointer (&matching->partners[1], g_free);
}
