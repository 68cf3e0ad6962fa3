#include "scenes/nova/wg-nova-match.h"

/* Ids, and references to them, change with the numbering. */
static gboolean
is_unchanged (const WgNovaObject *a, const WgNovaObject *b)
{
  for (guint i = 0; i < wg_json_count (a->json); i++)
    {
      const WgJsonMember *member = wg_json_get_member (a->json, i);
      const WgJsonValue *other = wg_json_get (b->json, member->key);

      if (!g_str_has_suffix (member->key, "Id") &&
          (other == NULL || !wg_json_equal (member->value, other)))
        return FALSE;
    }
  return TRUE;
}

static gboolean
has_same_name (const WgNovaObject *a, const WgNovaObject *b)
{
  const char *name = wg_json_get_text (a->json, "Name");

  return *name != '\0' && b != NULL && g_str_equal (name, wg_json_get_text (b->json, "Name"));
}

static WgNovaObject *
find_between (const GPtrArray *objects,
              guint first,
              guint end,
              const WgNovaObject *wanted,
              gboolean (*matches) (const WgNovaObject *a, const WgNovaObject *b))
{
  for (guint i = first; i < end; i++)
    if (matches (wanted, objects->pdata[i]))
      return objects->pdata[i];
  return NULL;
}

WgNovaObject *
wg_nova_world_find_again (const WgNovaWorld *before, const WgNovaWorld *after, int id)
{
  g_return_val_if_fail (before != NULL && after != NULL, NULL);

  const GPtrArray *old = before->objects, *new = after->objects;
  WgNovaObject *object = wg_nova_world_find (before, id);
  guint place, head = 0, tail = 0, shorter = MIN (old->len, new->len);

  if (!g_ptr_array_find (before->objects, object, &place))
    return wg_nova_world_find (after, id);

  /* What is the same from either end is matched by its place, which tells twins apart. */
  while (head < shorter && is_unchanged (old->pdata[head], new->pdata[head]))
    head++;
  while (head + tail < shorter &&
         is_unchanged (old->pdata[old->len - 1 - tail], new->pdata[new->len - 1 - tail]))
    tail++;
  if (place < head)
    return new->pdata[place];
  if (place >= old->len - tail)
    return new->pdata[place + new->len - old->len];

  WgNovaObject *found = find_between (new, head, new->len - tail, object, is_unchanged)
                            ?: find_between (new, head, new->len - tail, object, has_same_name);
  if (found != NULL || old->len != new->len)
    return found;

  /* It was edited in place, unless what stands there now is another of the old objects. */
  found = new->pdata[place];
  return found->type == object->type &&
                 find_between (old, head, old->len - tail, found, is_unchanged) == NULL
             ? found
             : NULL;
}
