/* From the exports of a game to a timeline: a procedural texture with its inputs, wherever they
 * lie, or an AnimNext chain with its frames. The timeline needs the game no further. */
#pragma once

#include "sim/wg-timeline.h"
#include "unreal/wg-game.h"

/* Returns a timeline of `n_roots` distinct textures that move, under the rules of the game's build.
 * `source`, if not NULL, is a texture that takes the place of the first one's SourceTexture. An
 * input that cannot be had is no error, but a note. */
WgTimeline *wg_unreal_timeline_new (WgGame *game,
                                    const WgExport *roots,
                                    guint n_roots,
                                    const WgExport *source,
                                    WgProblems *warnings,
                                    GError **error);
