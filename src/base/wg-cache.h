/* A table of recently used values with a bound on their size, shared by all threads. A cache is a
 * static variable whose first four members are set. Keys are copied. */
#pragma once

#include <glib-object.h>

typedef struct
{
  gsize limit;         /* in bytes */
  guint n_always_kept; /* This many of the newest values stay, whatever their size. */
  GBoxedCopyFunc ref;  /* NULL if values are only ever stolen */
  GDestroyNotify unref;

  /*< private >*/
  GMutex mutex;
  GHashTable *items;
  GQueue by_age;
  gsize size;
} WgCache;

/* Returns a new reference, or NULL. */
gpointer wg_cache_lookup (WgCache *cache, const char *key);
/* Takes the value out of the cache and gives it to the caller. Returns NULL if there is none. */
gpointer wg_cache_steal (WgCache *cache, const char *key);
/* Takes ownership of `value`, which counts as `size` bytes and replaces any other under `key`. */
void wg_cache_insert (WgCache *cache, const char *key, gpointer value, gsize size);
