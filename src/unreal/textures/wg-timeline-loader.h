/* Reads the exports of a game into a timeline. This is the work behind wg_unreal_timeline_new (),
 * which also says what the arguments mean. */
#pragma once

#include "image/wg-texture.h"
#include "sim/wg-timeline.h"
#include "unreal/wg-game.h"

/* Returns a new texture for one frame of an animation. */
typedef WgTexture *(*WgFrameOpener) (WgGame *game,
                                     const WgExport *export,
                                     WgProblems *warnings,
                                     GError **error);

/* `open_frame` may be NULL if every root is procedural. The caller owns the result. */
WgTimeline *wg_timeline_loader_run (WgGame *game,
                                    const WgExport *roots,
                                    guint n_roots,
                                    const WgExport *source,
                                    WgFrameOpener open_frame,
                                    WgProblems *warnings,
                                    GError **error);
