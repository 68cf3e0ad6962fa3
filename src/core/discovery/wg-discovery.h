/* Finding the games on a computer that hold something we read. It lists folders and reads the
 * first bytes of a few files, so it belongs on a worker. One thread at a time may use it. */
#pragma once

#include "core/discovery/wg-game-family.h"
#include "core/discovery/wg-launchers.h"

#include <gio/gio.h>

typedef struct
{
  char *folder;
  const WgGameFamily *family;
  char *place; /* the launcher or drive, fit to show; may be NULL */
} WgFoundGame;

typedef struct _WgDiscovery WgDiscovery;

WgDiscovery *wg_discovery_new (void);
void wg_discovery_free (WgDiscovery *discovery);

void wg_discovery_search_user (WgDiscovery *discovery,
                               const WgUserFolders *user,
                               GCancellable *cancellable);
/* `media` is where drives are mounted, directly or in a folder named `user`. */
void wg_discovery_search_drives (WgDiscovery *discovery,
                                 const char *media,
                                 const char *user,
                                 GCancellable *cancellable);
/* The WgFoundGame so far, each once, by name. Borrowed. */
GPtrArray *wg_discovery_get_games (WgDiscovery *discovery);
/* Whether `folder` is named like one of those by which a game is known, such as Maps. */
gboolean wg_discovery_is_game_subfolder (const char *folder);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WgDiscovery, wg_discovery_free)
