#include "bsp/diff/wg-entity-diff.h"

#include <glib/gi18n.h>
#include <math.h>

typedef struct
{
  const WgEntities *sides[2];
  int *partners[2]; /* for each entity, its match on the other side, or -1 */
} Matching;

/* What two entities must share to be matched in one pass. NULL sits the pass out. */
typedef char *(*KeyFunc) (const WgEntities *entities, const WgEntity *entity);

typedef struct
{
  KeyFunc make_key;
  /* Without this, an entity whose twin may be unread would be taken for a stranger nearby. */
  gboolean is_sure;
} Pass;

const char *
wg_change_get_name (WgChange change)
{
  static const char *const names[] = { N_ ("added"), N_ ("removed"), N_ ("changed"),
                                       N_ ("unreadable") };

  return names[change];
}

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

/* From each key, in order, to a GString of its values. */
static GTree *
gather_keys (const WgEntities *entities, const WgEntity *entity)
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

static char *
key_by_content (const WgEntities *entities, const WgEntity *entity)
{
  g_autoptr (GTree) keys = gather_keys (entities, entity);
  g_autoptr (GString) text = g_string_new (entity->part);

  for (GTreeNode *node = g_tree_node_first (keys); node != NULL; node = g_tree_node_next (node))
    g_string_append_printf (text, "\"%s\"%s\"", (char *) g_tree_node_key (node),
                            ((GString *) g_tree_node_value (node))->str);
  return g_compute_checksum_for_string (G_CHECKSUM_SHA1, text->str, text->len);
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

/* Whether the entity may be among those that the other side could not read. */
static gboolean
may_be_unread (const Matching *matching, int side, guint index)
{
  return wg_entities_is_incomplete (matching->sides[!side],
                                    wg_entities_get (matching->sides[side], index)->part);
}

/* Among entities with one key, the first goes with the first. */
static void
match (Matching *matching, const Pass *pass)
{
  g_autoptr (GHashTable) waiting =
      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) g_queue_free);

  for (int side = 0; side < 2; side++)
    for (guint i = 0; i < matching->sides[side]->list->len; i++)
      {
        g_autofree char *key =
            matching->partners[side][i] < 0 && (pass->is_sure || !may_be_unread (matching, side, i))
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
            matching->partners[1][i] = GPOINTER_TO_UINT (g_queue_pop_head (queue));
            matching->partners[0][matching->partners[1][i]] = i;
          }
      }
}

static void
compare_keys (GArray *changes, GTree *old, GTree *new)
{
  for (GTreeNode *node = g_tree_node_first (old); node != NULL; node = g_tree_node_next (node))
    {
      const GString *before = g_tree_node_value (node),
                    *after = g_tree_lookup (new, g_tree_node_key (node));

      if (after == NULL || !g_string_equal (before, after))
        g_array_append_vals (changes,
                             &(WgKeyChange){ g_strdup (g_tree_node_key (node)),
                                             g_strdup (before->str),
                                             after != NULL ? g_strdup (after->str) : NULL },
                             1);
    }
  for (GTreeNode *node = g_tree_node_first (new); node != NULL; node = g_tree_node_next (node))
    if (g_tree_lookup (old, g_tree_node_key (node)) == NULL)
      g_array_append_vals (changes,
                           &(WgKeyChange){ g_strdup (g_tree_node_key (node)), NULL,
                                           g_strdup (((GString *) g_tree_node_value (node))->str) },
                           1);
}

static void
key_change_clear (gpointer data)
{
  WgKeyChange *change = data;

  g_free (change->key);
  g_free (change->old);
  g_free (change->new);
}

static void
entity_change_clear (gpointer data)
{
  WgEntityChange *change = data;

  g_free (change->classname);
  g_free (change->targetname);
  g_free (change->origin);
  g_free (change->part[0]);
  g_free (change->part[1]);
  g_array_unref (change->keys);
}

static void
add_change (GArray *changes, const Matching *matching, int old, int new)
{
  WgEntityChange change = { old < 0   ? WG_CHANGE_ADDED
                            : new < 0 ? WG_CHANGE_REMOVED
                                      : WG_CHANGE_CHANGED,
                            .index = { old, new },
                            .keys = g_array_new (FALSE, FALSE, sizeof (WgKeyChange)) };
  const WgEntities *entities = matching->sides[new >= 0];
  const WgEntity *entity = wg_entities_get (entities, change.index[new >= 0]);

  g_array_set_clear_func (change.keys, key_change_clear);
  change.classname = g_strdup (wg_entity_lookup (entities, entity, "classname"));
  change.targetname = g_strdup (wg_entity_lookup (entities, entity, "targetname"));
  change.origin = g_strdup (wg_entity_lookup (entities, entity, "origin"));
  for (int side = 0; side < 2; side++)
    if (change.index[side] >= 0)
      change.part[side] =
          g_strdup (wg_entities_get (matching->sides[side], change.index[side])->part);
  if (change.change == WG_CHANGE_CHANGED)
    {
      g_autoptr (GTree) before = gather_keys (matching->sides[0],
                                              wg_entities_get (matching->sides[0], old)),
                        after = gather_keys (entities, entity);
      compare_keys (change.keys, before, after);
    }
  if (change.keys->len > 0 || g_strcmp0 (change.part[0], change.part[1]) != 0)
    g_array_append_val (changes, change);
  else
    entity_change_clear (&change);
}

static int *
list_unmatched (const WgEntities *entities)
{
  return memset (g_new (int, entities->list->len + 1), 0xFF, sizeof (int) * entities->list->len);
}

/* `places` has the position in `changes` of each part that has been counted. */
static void
count_uncompared (
    GArray *changes, GHashTable *places, const Matching *matching, int side, guint index)
{
  const char *part = wg_entities_get (matching->sides[side], index)->part;
  gpointer place;

  if (!g_hash_table_lookup_extended (places, part, NULL, &place))
    {
      WgEntityChange change = { WG_CHANGE_UNREADABLE, .index = { -1, -1 },
                                .keys = g_array_new (FALSE, FALSE, sizeof (WgKeyChange)) };

      change.part[side] = g_strdup (part);
      g_hash_table_insert (places, (gpointer) part, place = GUINT_TO_POINTER (changes->len));
      g_array_append_val (changes, change);
    }
  g_array_index (changes, WgEntityChange, GPOINTER_TO_UINT (place)).n_uncompared++;
}

static void
add_changes (GArray *changes, const Matching *matching, int side)
{
  g_autoptr (GHashTable) places = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint i = 0; i < matching->sides[side]->list->len; i++)
    if (matching->partners[side][i] < 0 && may_be_unread (matching, side, i))
      count_uncompared (changes, places, matching, side, i);
    else if (side == 0)
      add_change (changes, matching, i, matching->partners[0][i]);
    else if (matching->partners[1][i] < 0)
      add_change (changes, matching, -1, i);
}

GArray *
wg_entity_diff_run (const WgEntities *old, const WgEntities *new)
{
  static const Pass passes[] = { { key_by_content, TRUE }, { key_by_name_and_place },
                                 { key_by_name },          { key_by_place },
                                 { key_by_rough_place },   { key_by_name, TRUE } };
  g_autofree int *old_partners = list_unmatched (old), *new_partners = list_unmatched (new);
  Matching matching = { { old, new }, { old_partners, new_partners } };
  GArray *changes = g_array_new (FALSE, FALSE, sizeof (WgEntityChange));

  g_array_set_clear_func (changes, entity_change_clear);
  for (gsize i = 0; i < G_N_ELEMENTS (passes); i++)
    match (&matching, &passes[i]);
  add_changes (changes, &matching, 0);
  add_changes (changes, &matching, 1);
  return changes;
}

char *
wg_entity_change_summarise (const WgEntityChange *change)
{
  GString *text = g_string_new (NULL);

  if (change->change == WG_CHANGE_UNREADABLE)
    g_string_printf (
        text,
        change->part[0] != NULL
            ? _ ("%s is missing or cut short on the new side; entities not compared: %u")
            : _ ("%s is missing or cut short on the old side; entities not compared: %u"),
        change->part[0] ?: change->part[1], change->n_uncompared);
  else if (change->change != WG_CHANGE_CHANGED)
    g_string_printf (text, _ ("in %s"), change->part[0] ?: change->part[1]);
  else if (!g_str_equal (change->part[0], change->part[1]))
    g_string_printf (text, _ ("moved from %s to %s"), change->part[0], change->part[1]);
  for (guint i = 0; i < change->keys->len; i++)
    {
      const WgKeyChange *key = &g_array_index (change->keys, WgKeyChange, i);

      g_string_append_printf (text, "%s%s: %s → %s", text->len > 0 ? "; " : "", key->key,
                              key->old ?: _ ("(none)"), key->new ?: _ ("(none)"));
    }
  return g_string_free (text, FALSE);
}
