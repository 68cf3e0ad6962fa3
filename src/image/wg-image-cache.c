#include "image/wg-image-cache.h"

#include "base/wg-limits.h"

typedef struct
{
  GList link;
  char *key;
  WgImage *image;
} Entry;

static GMutex mutex;
static GHashTable *entries;
static GQueue by_age = G_QUEUE_INIT; /* the least recently used last */
static gsize total_bytes;

static void
entry_free (gpointer data)
{
  Entry *entry = data;

  total_bytes -= wg_image_count_bytes (entry->image);
  g_queue_unlink (&by_age, &entry->link);
  wg_image_unref (entry->image);
  g_free (entry->key);
  g_free (entry);
}

WgImage *
wg_image_cache_lookup (const char *key)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&mutex);
  Entry *entry = entries != NULL ? g_hash_table_lookup (entries, key) : NULL;

  if (entry == NULL)
    return NULL;
  g_queue_unlink (&by_age, &entry->link);
  g_queue_push_head_link (&by_age, &entry->link);
  return wg_image_ref (entry->image);
}

void
wg_image_cache_insert (const char *key, WgImage *image)
{
  if (wg_image_count_bytes (image) > WG_IMAGE_CACHE_BYTES)
    return;

  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&mutex);
  Entry *entry = g_new (Entry, 1);
  *entry = (Entry){ { .data = entry }, g_strdup (key), wg_image_ref (image) };
  if (entries == NULL)
    entries = g_hash_table_new_full (g_str_hash, g_str_equal, NULL, entry_free);
  g_hash_table_replace (entries, entry->key, entry);
  g_queue_push_head_link (&by_age, &entry->link);
  total_bytes += wg_image_count_bytes (image);
  while (total_bytes > WG_IMAGE_CACHE_BYTES)
    g_hash_table_remove (entries, ((Entry *) by_age.tail->data)->key);
}
