/* A timeline as the main thread sees it. What is asked of it queues up and runs on a worker, and
 * each batch comes back as a new state.
 *
 * Signals: "changed", for a new state; "failed", with a message. */
#pragma once

#include "unreal/water/wg-sim-runner.h"

#define WG_TYPE_PLAYBACK (wg_playback_get_type ())
G_DECLARE_FINAL_TYPE (WgPlayback, wg_playback, WG, PLAYBACK, GObject)

WgPlayback *wg_playback_new (WgObjectNode *node);
/* Drops the moves that are queued. Call it before letting go, since a worker holds a reference too.
 */
void wg_playback_stop (WgPlayback *self);

/* Both are borrowed. The state's members last until "changed" has next been emitted. */
WgNode *wg_playback_get_node (WgPlayback *self);
const WgPlaybackState *wg_playback_get_state (WgPlayback *self);
gboolean wg_playback_is_busy (WgPlayback *self);
/* Returns how far a long seek has come, from 0 to 1. */
double wg_playback_get_progress (WgPlayback *self);

/* Queues a copy of `request`. */
void wg_playback_ask (WgPlayback *self, WgSimRequest request);
/* These are short for the commonest requests. */
void wg_playback_seek (WgPlayback *self, guint step);
void wg_playback_step (WgPlayback *self, int steps);
/* This is for when nobody is looking any more. A seek goes on if an edit is to be made where it
 * arrives. */
void wg_playback_give_up_seeking (WgPlayback *self);
void wg_playback_watch (WgPlayback *self, WgWatchedCell cell);
