#include "base/wg-cache.h"

/* What an item costs beside its value, so that tiny values cannot pile up without bound. */
#define ITEM_OVERHEAD 256

typedef struct
{
  GList link; /* in `by_age`, where the least recently used comes last */
  char *key;
  gpointer value;
  gsize size;
} Item;

static Item *
find (WgCache *cache, const char *key)
{
  if (cache->items == NULL)
    cache->items = g_hash_table_new (g_str_hash, g_str_equal);
  return g_hash_table_lookup (cache->items, key);
}

/* Frees the item and returns its value. */
static gpointer
take_out (WgCache *cache, Item *item)
{
  gpointer value = item->value;

  g_hash_table_remove (cache->items, item->key);
  g_queue_unlink (&cache->by_age, &item->link);
  cache->size -= item->size;
  g_free (item->key);
  g_free (item);
  return value;
}

gpointer
wg_cache_lookup (WgCache *cache, const char *key)
{
  g_return_val_if_fail (cache != NULL && cache->ref != NULL && key != NULL, NULL);

  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&cache->mutex);
  Item *item = find (cache, key);

  if (item == NULL)
    return NULL;
  g_queue_unlink (&cache->by_age, &item->link);
  g_queue_push_head_link (&cache->by_age, &item->link);
  return cache->ref (item->value);
}

gpointer
wg_cache_steal (WgCache *cache, const char *key)
{
  g_return_val_if_fail (cache != NULL && key != NULL, NULL);

  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&cache->mutex);
  Item *item = find (cache, key);

  return item != NULL ? take_out (cache, item) : NULL;
}

void
wg_cache_insert (WgCache *cache, const char *key, gpointer value, gsize size)
{
  g_return_if_fail (cache != NULL && key != NULL && value != NULL);

  /* A value that cannot stay must not push out all the others first. */
  if (size > cache->limit && cache->n_always_kept == 0)
    {
      cache->unref (value);
      return;
    }

  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&cache->mutex);
  Item *old = find (cache, key), *item = g_new (Item, 1);

  if (old != NULL)
    cache->unref (take_out (cache, old));
  *item = (Item){ { .data = item }, g_strdup (key), value, size + ITEM_OVERHEAD };
  g_hash_table_insert (cache->items, item->key, item);
  g_queue_push_head_link (&cache->by_age, &item->link);
  cache->size += item->size;
  while (cache->size > cache->limit && cache->by_age.length > MAX (1, cache->n_always_kept))
    cache->unref (take_out (cache, cache->by_age.tail->data));
}
