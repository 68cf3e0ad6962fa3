/* Builds a pack from an upscaler's results, on every core: pictures are mended and encoded, and DDS
 * and side files are carried over. The sources are only read. A file that is built already from the
 * same source, original and options is left as it is. */
#pragma once

#include "base/output/wg-output-folder.h"
#include "base/wg-parallel.h"
#include "packs/mend/wg-mend.h"
#include "packs/wg-reviews.h"
#include "unreal/textures/wg-target.h"
#include "unreal/wg-game.h"

/* Everything is borrowed. */
typedef struct
{
  WgGame *game;
  const char *folder; /* of the sources */
  WgOutputFolder *output;
  WgTarget target;
  WgMends picture_mends, dds_mends;
  WgReviews *reviews; /* a file that was accepted passes that on to what is built from it */
  WgProblems *problems;
} WgBuild;

typedef struct
{
  char *file;   /* relative to the sources' folder */
  char *object; /* NULL if it names no texture */
  char *place;  /* relative to the pack; NULL if it was left out */
  gboolean is_unchanged;
  const char *encoded; /* "DXT1" or "DXT5"; NULL if it was copied or left out */
  WgMends mended;
  char *message; /* where it went, or why it was left out */
} WgBuiltFile;

/* Fails unless `path` is new, empty or a pack that was built before, and is no folder of the game
 * or of the sources. With `overwrite` it may hold other files. */
gboolean wg_build_check_output (
    WgGame *game, const char *folder, const char *path, gboolean overwrite, GError **error);
/* Returns a new array with a WgBuiltFile for each source. It fails only if the sources cannot be
 * listed or the pack cannot be written; what was built by then is remembered. */
GPtrArray *wg_build_run (const WgBuild *build,
                         WgProgress *progress,
                         GCancellable *cancellable,
                         GError **error);
/* Returns a new sentence with the counts of such an array. */
char *wg_build_summarise (const GPtrArray *files);
