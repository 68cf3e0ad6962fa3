#include "packs/packages/wg-package-diff.h"

#include "base/wg-text.h"
#include "unreal/package/wg-ue-object.h"

/* One object of each package, by their bytes. */
typedef struct
{
  const WgLocation *before, *after;
} Objects;

typedef struct
{
  GArray *pairs;
  gboolean *is_same;
  gboolean has_same_tables;
} Diff;

/* A lazy array holds the place in the file at which it ends, which moves with the object. */
static gboolean
is_same_place (const Objects *objects, guint64 a, guint64 at_a, guint64 b, guint64 at_b)
{
  return a - at_a == b - at_b && a > at_a && a <= objects->before->offset + objects->before->size;
}

static gboolean
have_same_bytes (const Objects *objects, const WgLocation *a, const WgLocation *b)
{
  if (a->size != b->size || a->size == 0)
    return a->size == b->size;

  g_autoptr (GBytes) first = wg_location_read (a, NULL), second = wg_location_read (b, NULL);
  if (first == NULL || second == NULL || g_bytes_equal (first, second))
    return first != NULL && second != NULL;

  const guint8 *bytes_a = g_bytes_get_data (first, NULL),
               *bytes_b = g_bytes_get_data (second, NULL);
  for (gsize at = 0; at < a->size; at++)
    {
      gboolean is_place = FALSE;

      if (bytes_a[at] == bytes_b[at])
        continue;
      for (gsize start = at - MIN (at, 3); !is_place && start <= at && start + 4 <= a->size;
           start++)
        {
          guint32 value_a, value_b;

          memcpy (&value_a, bytes_a + start, sizeof value_a);
          memcpy (&value_b, bytes_b + start, sizeof value_b);
          is_place =
              is_same_place (objects, value_a, a->offset + start, value_b, b->offset + start);
        }
      if (!is_place)
        return FALSE;
    }
  return TRUE;
}

/* A property's info byte and size follow from its value, and change with the width of an index. */
static gboolean
is_content (const WgField *field)
{
  return field->state != WG_FIELD_DEFAULT &&
         !((g_str_equal (field->name, "Info") || g_str_equal (field->name, "Size")) &&
           wg_field_find_child (field->parent, "NameIndex") != NULL);
}

static int
compare_names (gconstpointer a, gconstpointer b)
{
  return g_ascii_strcasecmp ((*(const WgField *const *) a)->name,
                             (*(const WgField *const *) b)->name);
}

/* Editors write an object's properties in any order. */
static GPtrArray *
list_content (const WgField *field)
{
  GPtrArray *children = g_ptr_array_new ();

  for (guint i = 0; i < wg_field_count_children (field); i++)
    if (is_content (wg_field_get_child (field, i)))
      g_ptr_array_add (children, wg_field_get_child (field, i));
  if (field->parent == NULL)
    g_ptr_array_sort (children, compare_names);
  return children;
}

static gboolean
have_same_value (const Objects *objects, const WgField *a, const WgField *b)
{
  gboolean is_name = g_str_equal (a->type, "name") || g_str_equal (a->type, "reference");

  switch (a->value.kind)
    {
    case WG_VALUE_NONE:
      return a->children != NULL || have_same_bytes (objects, &a->location, &b->location);
    case WG_VALUE_TEXT:
      return a->children != NULL ||
             (is_name ? g_ascii_strcasecmp : strcmp) (a->value.text, b->value.text) == 0;
    case WG_VALUE_FLOAT:
      return a->value.real == b->value.real ||
             have_same_bytes (objects, &a->location, &b->location);
    default:
      return a->value.natural == b->value.natural ||
             is_same_place (objects, a->value.natural, a->location.offset, b->value.natural,
                            b->location.offset);
    }
}

static gboolean
have_same_fields (const Objects *objects, const WgField *a, const WgField *b)
{
  if (a->value.kind != b->value.kind || (a->children == NULL) != (b->children == NULL) ||
      (a->parent != NULL && !have_same_value (objects, a, b)))
    return FALSE;
  if (a->children == NULL)
    return TRUE;

  g_autoptr (GPtrArray) first = list_content (a), second = list_content (b);
  gboolean is_same = first->len == second->len;
  for (guint i = 0; i < first->len && is_same; i++)
    is_same = compare_names (&first->pdata[i], &second->pdata[i]) == 0 &&
              have_same_fields (objects, first->pdata[i], second->pdata[i]);
  return is_same;
}

static void
compare_pair (guint index, gpointer data)
{
  Diff *diff = data;
  const WgObjectChange *pair = &g_array_index (diff->pairs, WgObjectChange, index);

  if (pair->kind != WG_OBJECT_CHANGED)
    return;

  Objects objects = { &wg_export_get_entry (&pair->before)->data,
                      &wg_export_get_entry (&pair->after)->data };
  diff->is_same[index] =
      diff->has_same_tables && have_same_bytes (&objects, objects.before, objects.after);
  if (diff->is_same[index])
    return;

  g_autoptr (WgField) before = wg_field_new_root (), after = wg_field_new_root ();
  wg_ue_object_free (wg_ue_object_read (pair->before.package, pair->before.reference, before));
  wg_ue_object_free (wg_ue_object_read (pair->after.package, pair->after.reference, after));
  diff->is_same[index] = have_same_fields (&objects, before, after);
}

/* Says whether every number that both packages have means the same in both. */
static gboolean
have_same_tables (const WgUePackage *a, const WgUePackage *b)
{
  for (guint i = 0; i < MIN (a->names->len, b->names->len); i++)
    if (!g_str_equal (a->names->pdata[i], b->names->pdata[i]))
      return FALSE;
  for (int i = -(int) MIN (a->imports->len, b->imports->len);
       i <= (int) MIN (a->exports->len, b->exports->len); i++)
    if (i != 0 &&
        g_strcmp0 (wg_ue_package_get_entry (a, i)->path, wg_ue_package_get_entry (b, i)->path) != 0)
      return FALSE;
  return TRUE;
}

static GArray *
pair_objects (WgUePackage *before, WgUePackage *after)
{
  GArray *pairs = g_array_new (FALSE, FALSE, sizeof (WgObjectChange));
  g_autofree gboolean *is_taken = g_new0 (gboolean, after->exports->len + 1);

  for (int i = 1; i <= (int) before->exports->len; i++)
    {
      const WgUeEntry *entry = wg_ue_package_get_entry (before, i);
      int match = 0;

      if (wg_ue_entry_is_dead (entry))
        continue;
      do
        match = wg_ue_package_find (after, entry->path, entry->class_name, match);
      while (match != 0 && is_taken[match]);
      is_taken[match] = TRUE;
      g_array_append_vals (pairs,
                           (&(WgObjectChange){ match != 0 ? WG_OBJECT_CHANGED : WG_OBJECT_REMOVED,
                                               { before, i },
                                               { after, match } }),
                           1);
    }
  for (int i = 1; i <= (int) after->exports->len; i++)
    if (!is_taken[i] && !wg_ue_entry_is_dead (wg_ue_package_get_entry (after, i)))
      g_array_append_vals (pairs,
                           (&(WgObjectChange){ WG_OBJECT_ADDED, { before, 0 }, { after, i } }), 1);
  return pairs;
}

const WgUeEntry *
wg_object_change_get_entry (const WgObjectChange *change)
{
  g_return_val_if_fail (change != NULL, NULL);

  return wg_export_get_entry (change->before.reference != 0 ? &change->before : &change->after);
}

gboolean
wg_object_change_is_picture (const WgObjectChange *change)
{
  return wg_ue_entry_is_a (wg_object_change_get_entry (change), "Texture") &&
         change->kind >= WG_OBJECT_CHANGED;
}

static int
compare_paths (gconstpointer a, gconstpointer b)
{
  return wg_text_compare_naturally (wg_object_change_get_entry (a)->path,
                                    wg_object_change_get_entry (b)->path);
}

static int
read_palette_reference (const WgExport *texture)
{
  g_autoptr (WgUeObject) object = wg_ue_object_read (texture->package, texture->reference, NULL);

  return wg_ue_properties_get_reference (object->properties, "Palette");
}

GArray *
wg_package_diff (WgUePackage *before,
                 WgUePackage *after,
                 WgProgress *progress,
                 GCancellable *cancellable)
{
  g_return_val_if_fail (before != NULL && after != NULL, NULL);

  g_autoptr (GArray) pairs = pair_objects (before, after);
  g_autofree gboolean *is_same = g_new0 (gboolean, pairs->len + 1);
  g_autoptr (GHashTable) changed = g_hash_table_new (NULL, NULL);
  GArray *changes = g_array_new (FALSE, FALSE, sizeof (WgObjectChange));

  wg_parallel_for (pairs->len, compare_pair,
                   &(Diff){ pairs, is_same, have_same_tables (before, after) }, progress,
                   cancellable);
  for (guint i = 0; i < pairs->len; i++)
    if (!is_same[i] && g_array_index (pairs, WgObjectChange, i).kind == WG_OBJECT_CHANGED)
      g_hash_table_add (
          changed, GINT_TO_POINTER (g_array_index (pairs, WgObjectChange, i).before.reference));
  for (guint i = 0; i < pairs->len; i++)
    {
      WgObjectChange *pair = &g_array_index (pairs, WgObjectChange, i);

      if (is_same[i] && wg_object_change_is_picture (pair) &&
          g_hash_table_contains (changed, GINT_TO_POINTER (read_palette_reference (&pair->before))))
        pair->kind = WG_OBJECT_RECOLOURED;
      if (!is_same[i] || pair->kind == WG_OBJECT_RECOLOURED)
        g_array_append_vals (changes, pair, 1);
    }
  g_array_sort (changes, compare_paths);
  return changes;
}

WgUePackage *
wg_package_diff_load (WgGame *game, const char *path, GError **error)
{
  WgUePackage *package = wg_game_get_package (game, path, error);

  for (int i = 0; package != NULL && i < WG_UE_N_SECTIONS; i++)
    if (package->errors[i] != NULL)
      {
        g_propagate_error (error, g_error_copy (package->errors[i]));
        return NULL;
      }
  return package;
}
