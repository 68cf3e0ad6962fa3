/* Copying an upscaler's results, flat or with suffixes, into the layout that the game reads. */
#pragma once

#include "base/wg-parallel.h"
#include "packs/wg-reviews.h"
#include "unreal/wg-game.h"

typedef struct
{
  char *file;   /* relative to the folder that was read */
  char *object; /* NULL if it names no texture */
  gboolean copied;
  char *message; /* where it went, or why it was left out */
} WgCollected;

/* Copies the DDS files below `folder` to OUTPUT/Textures/<package>/<group>/<name>.dds. `output`
 * must be new or empty. Returns a WgCollected for each; fails only if a file cannot be written. */
GPtrArray *wg_collect (WgGame *game,
                       const char *folder,
                       const char *output,
                       WgReviews *reviews,
                       WgProblems *problems,
                       WgProgress *progress,
                       GCancellable *cancellable,
                       GError **error);
