/* Tells when another program has saved, made or removed files, once for each burst of writes. A
 * watch is a member of its owner, and is for the main thread. */
#pragma once

#include <gio/gio.h>

/* In milliseconds. A program saves in several writes, so we wait for it to fall silent. */
#define WG_FILE_WATCH_REST 250

typedef struct
{
  /* These are the owner's to set. */
  void (*changed) (gpointer owner);
  gpointer owner;
  guint rest;
  /* The most milliseconds that files which never rest can put "changed" off, or 0 for no bound. */
  guint patience;
  /* If this is set, the paths are folders, and it says which of the names in them matter. */
  gboolean (*matters) (gpointer owner, const char *name);

  /*< private >*/
  GHashTable *monitors; /* by path on the disk */
  guint timeout;
  gint64 first_event_time;
} WgFileWatch;

/* Watches `path` in place of the last; a path inside an archive stands for the archive. NULL stops
 * watching, which the owner must do before it goes. */
void wg_file_watch_set (WgFileWatch *watch, const char *path);
/* Does the same for a list that ends with NULL. */
void wg_file_watch_set_all (WgFileWatch *watch, const char *const *paths);
