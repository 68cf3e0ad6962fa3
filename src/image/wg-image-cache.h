/* The one cache of decoded images, bounded in bytes and shared by all threads. */
#pragma once

#include "image/wg-image.h"

/* A new reference, or NULL. */
WgImage *wg_image_cache_lookup (const char *key);
void wg_image_cache_insert (const char *key, WgImage *image);
