/* Tells when another program has saved, made or removed a file. */
#pragma once

#include <gio/gio.h>

/* In milliseconds. A program saves in several writes, so we wait for it to fall silent. */
#define WG_FILE_WATCH_REST 250

/* The first three are the owner's to set. */
typedef struct
{
  void (*changed) (gpointer owner);
  gpointer owner;
  guint rest;
  GHashTable *monitors; /* by path */
  guint resting;
} WgFileWatch;

/* Watches PATH in place of the last. NULL stops watching, which the owner must do before it goes.
 */
void wg_file_watch_set (WgFileWatch *watch, const char *path);
/* The same for a list that ends with NULL. */
void wg_file_watch_set_all (WgFileWatch *watch, const char *const *paths);
