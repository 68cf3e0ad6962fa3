#include "base/wg-field-map.h"

static void
add_leaves (GArray *map, const WgField *field, guint group)
{
  guint n_children = wg_field_count_children (field);

  if (n_children > 0 && !g_str_equal (wg_field_get_child (field, 0)->type, "bits"))
    for (guint i = 0; i < n_children; i++)
      add_leaves (map, wg_field_get_child (field, i), field->parent == NULL ? i : group);
  else if (field->location.size > 0)
    g_array_append_vals (map, &(WgFieldSpan){ field, group, map->len }, 1);
}

static int
compare_place (const WgLocation *location, const WgSource *source, guint64 offset)
{
  if (location->source != source)
    return wg_source_get_id (location->source) < wg_source_get_id (source) ? -1 : 1;
  return (location->offset > offset) - (location->offset < offset);
}

static int
compare_spans (gconstpointer a, gconstpointer b)
{
  const WgLocation *second = &((const WgFieldSpan *) b)->field->location;

  return compare_place (&((const WgFieldSpan *) a)->field->location, second->source,
                        second->offset);
}

GArray *
wg_field_map_new (const WgField *root)
{
  GArray *map = g_array_new (FALSE, FALSE, sizeof (WgFieldSpan));

  add_leaves (map, root, 0);
  g_array_sort (map, compare_spans);
  return map;
}

const WgFieldSpan *
wg_field_map_find (const GArray *map, const WgSource *source, guint64 offset)
{
  g_return_val_if_fail (map != NULL, NULL);

  guint low = 0, high = map->len;

  while (low < high)
    {
      guint middle = low + (high - low) / 2;

      if (compare_place (&g_array_index (map, WgFieldSpan, middle).field->location, source,
                         offset) <= 0)
        low = middle + 1;
      else
        high = middle;
    }

  const WgFieldSpan *span = low > 0 ? &g_array_index (map, WgFieldSpan, low - 1) : NULL;
  return span != NULL && wg_location_contains (&span->field->location, source, offset) ? span
                                                                                       : NULL;
}
