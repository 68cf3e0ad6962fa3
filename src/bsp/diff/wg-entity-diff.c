#include "bsp/diff/wg-entity-diff.h"

#include "bsp/diff/wg-entity-matching.h"

#include <glib/gi18n.h>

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
add_change (GArray *changes, const WgEntityMatching *matching, int old, int new)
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
      g_autoptr (GTree) before = wg_entity_gather_keys (matching->sides[0],
                                                        wg_entities_get (matching->sides[0], old)),
                        after = wg_entity_gather_keys (entities, entity);
      compare_keys (change.keys, before, after);
    }
  if (change.keys->len > 0 || g_strcmp0 (change.part[0], change.part[1]) != 0)
    g_array_append_val (changes, change);
  else
    entity_change_clear (&change);
}

/* `places` has the position in `changes` of each part that has been counted. */
static void
count_uncompared (
    GArray *changes, GHashTable *places, const WgEntityMatching *matching, int side, guint index)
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
add_changes (GArray *changes, const WgEntityMatching *matching, int side)
{
  g_autoptr (GHashTable) places = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint i = 0; i < matching->sides[side]->list->len; i++)
    if (matching->partners[side][i] < 0 && wg_entity_matching_may_be_unread (matching, side, i))
      count_uncompared (changes, places, matching, side, i);
    else if (side == 0)
      add_change (changes, matching, i, matching->partners[0][i]);
    else if (matching->partners[1][i] < 0)
      add_change (changes, matching, -1, i);
}

GArray *
wg_entity_diff_run (const WgEntities *old, const WgEntities *new)
{
  g_return_val_if_fail (old != NULL && new != NULL, NULL);

  g_auto (WgEntityMatching) matching = wg_entity_matching_run (old, new);
  GArray *changes = g_array_new (FALSE, FALSE, sizeof (WgEntityChange));

  g_array_set_clear_func (changes, entity_change_clear);
  add_changes (changes, &matching, 0);
  add_changes (changes, &matching, 1);
  return changes;
}

gboolean
wg_entity_change_is_move (const WgEntityChange *change)
{
  g_return_val_if_fail (change != NULL, FALSE);

  gboolean has_origin = FALSE;
  for (guint i = 0; i < change->keys->len; i++)
    {
      const char *key = g_array_index (change->keys, WgKeyChange, i).key;

      if (!g_strv_contains (wg_entity_place_keys, key))
        return FALSE;
      has_origin |= g_str_equal (key, "origin");
    }
  return has_origin;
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
  else if (wg_entity_change_is_move (change))
    g_string_assign (text, _ ("moved"));
  for (guint i = 0; i < change->keys->len; i++)
    {
      const WgKeyChange *key = &g_array_index (change->keys, WgKeyChange, i);

      g_string_append_printf (text, "%s%s: %s → %s", text->len > 0 ? "; " : "", key->key,
                              key->old ?: _ ("(none)"), key->new ?: _ ("(none)"));
    }
  return g_string_free (text, FALSE);
}

static WgDatum
make_datum (const char *text)
{
  return (WgDatum){ text != NULL ? WG_VALUE_TEXT : WG_VALUE_NONE, .text = text };
}

static gboolean
visit_entity (const WgEntityChange *change, WgCellChangeFunc func, gpointer data)
{
  WgCellChange cell = { change->change, { change->index[0], change->index[1] } };

  if (change->change != WG_CHANGE_CHANGED)
    {
      g_autofree char *whole = change->change == WG_CHANGE_UNREADABLE
                                   ? wg_entity_change_summarise (change)
                                   : g_strjoin (" ", change->classname ?: "",
                                                change->targetname ?: change->origin, NULL);

      cell.values[change->part[0] == NULL] = make_datum (whole);
      return func (&cell, data);
    }
  if (!g_str_equal (change->part[0], change->part[1]) &&
      !func (&(WgCellChange){ cell.change,
                              { cell.rows[0], cell.rows[1] },
                              "part",
                              { make_datum (change->part[0]), make_datum (change->part[1]) } },
             data))
    return FALSE;
  for (guint i = 0; i < change->keys->len; i++)
    {
      const WgKeyChange *key = &g_array_index (change->keys, WgKeyChange, i);

      cell.column = key->key;
      cell.values[0] = make_datum (key->old);
      cell.values[1] = make_datum (key->new);
      if (!func (&cell, data))
        return FALSE;
    }
  return TRUE;
}

void
wg_entity_diff_visit (const GArray *changes, WgCellChangeFunc func, gpointer data)
{
  g_return_if_fail (changes != NULL && func != NULL);

  for (guint i = 0;
       i < changes->len && visit_entity (&g_array_index (changes, WgEntityChange, i), func, data);)
    i++;
}

void
wg_entity_diff_visit_keys (WgEntities *const sides[2],
                           const gint64 rows[2],
                           WgCellChangeFunc func,
                           gpointer data)
{
  g_return_if_fail (sides != NULL && rows != NULL && func != NULL);

  static const WgEntity nothing;
  const WgEntity *entities[2];
  GTree *keys[2];
  g_autoptr (GHashTable) seen = g_hash_table_new (g_str_hash, g_str_equal);
  gboolean goes_on = TRUE;

  for (int side = 0; side < 2; side++)
    {
      entities[side] =
          rows[side] != WG_NO_ROW ? wg_entities_get (sides[side], rows[side]) : &nothing;
      keys[side] = wg_entity_gather_keys (sides[side], entities[side]);
    }
  for (int side = 0; side < 2; side++)
    for (guint i = 0; goes_on && i < entities[side]->n_pairs; i++)
      {
        const char *key = wg_entity_get_pair (sides[side], entities[side], i)->key;
        const GString *old = g_tree_lookup (keys[0], key), *new = g_tree_lookup (keys[1], key);

        if (g_hash_table_add (seen, (gpointer) key))
          goes_on = func (&(WgCellChange){ WG_CHANGE_CHANGED,
                                           { rows[0], rows[1] },
                                           key,
                                           { make_datum (old != NULL ? old->str : NULL),
                                             make_datum (new != NULL ? new->str : NULL) } },
                          data);
      }
  g_tree_unref (keys[0]);
  g_tree_unref (keys[1]);
}
