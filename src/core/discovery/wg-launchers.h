/* Where Steam, Heroic, Lutris, Wine and OldUnreal's installers keep games, by their habits and
 * their own records. */
#pragma once

#include <glib.h>

/* A user's folders as the host has them, which inside a sandbox are not GLib's. */
typedef struct
{
  const char *home;
  const char *config; /* these three may be NULL, for the usual places */
  const char *data;
  const char *wine_prefix;
  const char *const *system; /* the folders of shared data, such as /usr/share; may be NULL */
} WgUserFolders;

typedef enum
{
  WG_LAUNCHER_GAME,    /* one game was installed here */
  WG_LAUNCHER_LIBRARY, /* games lie somewhere below */
} WgLauncherFolderKind;

/* `folder` need not exist. `launcher` is a static name, or NULL for a folder that is nobody's. */
typedef void (*WgLauncherFunc) (const char *folder,
                                WgLauncherFolderKind kind,
                                const char *launcher,
                                gpointer data);

/* Gives the most certain first. A folder may come more than once. */
void wg_launchers_foreach (const WgUserFolders *user, WgLauncherFunc func, gpointer data);
