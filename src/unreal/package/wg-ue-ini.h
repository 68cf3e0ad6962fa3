/* What a game's ini file says about where its packages are. GKeyFile will not do: Paths repeats,
 * and keys are case-insensitive. The caller owns what is returned. */
#pragma once

#include "base/wg-problems.h"
#include "base/wg-source.h"

typedef struct
{
  GPtrArray *paths; /* patterns relative to the System folder, in order */
  char *language;   /* or NULL */
  char *file;
  /* Those of wg_ue_ini_find () also have: */
  char *system;          /* the folder that the patterns start from */
  char *user_system;     /* a second such folder, in the user's home, or NULL */
  char *language_folder; /* the subfolder of System that it is in, or NULL */
} WgUeIni;

WgUeIni *wg_ue_ini_read (WgSource *source, GError **error);
/* The ini that the game in `root` goes by: the player's own, or else the template that the game
 * would make it from. NULL if none has any Paths. `home` and `warnings` may be NULL. */
WgUeIni *wg_ue_ini_find (const char *root, const char *home, WgProblems *warnings);
void wg_ue_ini_free (WgUeIni *ini);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WgUeIni, wg_ue_ini_free)
