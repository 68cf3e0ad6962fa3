/* What a game's ini file says about where its packages are. GKeyFile will not do: Paths repeats,
 * and keys are blind to case. */
#pragma once

#include "base/wg-source.h"

typedef struct
{
  GPtrArray *paths; /* patterns relative to the System folder, in order */
  char *language;   /* or NULL */
} WgUeIni;

WgUeIni *wg_ue_ini_read (WgSource *source, GError **error);
void wg_ue_ini_free (WgUeIni *ini);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WgUeIni, wg_ue_ini_free)
