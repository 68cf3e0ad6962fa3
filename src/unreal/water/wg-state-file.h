/* A simulation's whole state as versioned JSON, which loads again. docs/water.md has the format. */
#pragma once

#include "base/json/wg-json-tree.h"
#include "sim/wg-sim-state.h"

#include <json-glib/json-glib.h>

#define WG_STATE_FILE_FORMAT "waterglass-state"
#define WG_STATE_FILE_VERSION 2
/* Drops and sparks that no stored slot accounts for get ids from here on, apart from later edits.
 */
#define WG_FIRST_RESTORED_ID (WG_FIRST_ADDED_ID / 2)

GBytes *wg_state_file_encode (const WgSimState *state);
/* Returns a copy of `base`, the same textures as they were loaded, with what the file holds put in
 * its place. The file may also be a bare STATE object, and either may leave members out. The copy
 * follows the build that the file names, and version 1 stands for 436. */
WgSimState *wg_state_file_decode (const WgSimState *base, GBytes *bytes, GError **error);
WgSimState *wg_state_file_load (const WgSimState *base, const char *path, GError **error);

/* Which pictures a file held. */
typedef struct
{
  gboolean field;
  gboolean pixels;
} WgStateContents;

/* Loads a file only to compare it with `base`. The build that it names is ignored, and its random
 * position may be any build's. */
WgSimState *wg_state_file_load_dump (const WgSimState *base,
                                     const char *path,
                                     WgStateContents *contents,
                                     GError **error);

/* The STATE object alone. `random` may be NULL. */
JsonObject *wg_state_object_new (const WgSim *sim, const WgRandom *random);
/* Overwrites whatever a STATE object has a member for. On failure part of it may have been. */
gboolean wg_state_object_read (const WgJsonValue *object,
                               WgSim *sim,
                               WgRandom *random,
                               GError **error);
