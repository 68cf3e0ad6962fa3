/* Recognising a game's build of the engine by the hash of its Fire library. */
#pragma once

#include "sim/wg-engine.h"

/* What was found in a game's folder. It is a plain value, and its strings are static. */
typedef struct
{
  WgEngine engine;     /* the build that was recognised, or else WG_ENGINE_UT436 */
  const char *file;    /* the library that it was recognised by, or NULL if none was */
  const char *release; /* of that library, such as "469d" */
  const char *unknown; /* the first library whose hash is not known, if it comes before `file` */
  gboolean suggests_469;
} WgFireLibrary;

/* Reads the libraries under `root`, which may be NULL. */
WgFireLibrary wg_fire_library_recognise (const char *root);
/* Says in a sentence or two whether the rules of `engine` are known to be this game's. */
char *wg_fire_library_describe (const WgFireLibrary *library, WgEngine engine);
