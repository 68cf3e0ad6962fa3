#include "image/wg-image-cache.h"

#include "base/wg-cache.h"
#include "base/wg-limits.h"

static WgCache cache = { WG_IMAGE_CACHE_BYTES, 0, (GBoxedCopyFunc) wg_image_ref,
                         (GDestroyNotify) wg_image_unref };

WgImage *
wg_image_cache_lookup (const char *key)
{
  return wg_cache_lookup (&cache, key);
}

void
wg_image_cache_insert (const char *key, WgImage *image)
{
  wg_cache_insert (&cache, key, wg_image_ref (image), wg_image_count_bytes (image));
}
