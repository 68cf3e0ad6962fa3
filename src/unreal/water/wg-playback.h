/* A timeline as the main thread sees it. What is asked of it queues up and runs on a worker, and
 * each batch comes back as a frame.
 *
 * Signals: "changed", for a new frame; "failed", with a message. */
#pragma once

#include "unreal/water/wg-sim-against.h"
#include "unreal/wg-object-node.h"

#define WG_TYPE_PLAYBACK (wg_playback_get_type ())
G_DECLARE_FINAL_TYPE (WgPlayback, wg_playback, WG, PLAYBACK, GObject)

/* What is known after a batch. The frame is NULL until the texture has loaded, or if it cannot. */
typedef struct
{
  WgSimFrame *frame;
  WgSchedule schedule;
  guint first_step;
  guint n_edits;
  guint n_edits_aside;              /* of those */
  guint8 history[WG_HISTORY_STEPS]; /* of the watched cell, oldest first */
  guint n_history;
} WgPlaybackState;

WgPlayback *wg_playback_new (WgObjectNode *node);
/* Drops what is queued. Call it before letting go, since a worker holds a reference too. */
void wg_playback_stop (WgPlayback *self);

WgNode *wg_playback_get_node (WgPlayback *self);
const WgPlaybackState *wg_playback_get_state (WgPlayback *self);
/* Whose rules these are. NULL until there is a frame. */
const char *wg_playback_get_rules (WgPlayback *self);
gboolean wg_playback_is_busy (WgPlayback *self);
/* How far a long seek has come. */
double wg_playback_get_progress (WgPlayback *self);

void wg_playback_seek (WgPlayback *self, guint step);
/* For when nobody is looking any more. It goes on if an edit is to be made where it arrives. */
void wg_playback_give_up_seeking (WgPlayback *self);
/* To the step that the thumbnail shows. */
void wg_playback_seek_still (WgPlayback *self);
void wg_playback_step (WgPlayback *self, int steps);
void wg_playback_advance (WgPlayback *self, double seconds);
void wg_playback_edit (WgPlayback *self, const WgSimEdit *edit);
/* The picture of `texture` becomes the source. */
void wg_playback_set_source (WgPlayback *self, WgNode *texture);
/* Those that a comparison has set aside hold again. */
void wg_playback_restore_edits (WgPlayback *self);
void wg_playback_reset (WgPlayback *self);
void wg_playback_load_state (WgPlayback *self, const char *path);
/* Chooses the cell whose history is kept. A negative `x` chooses none. */
void wg_playback_watch (WgPlayback *self, WgStage stage, int x, int y);

/* For a job of one's own, on a worker. Afterwards seek, to see where the job has left it. */
WgTimeline *wg_playback_lock (WgPlayback *self);
void wg_playback_unlock (WgPlayback *self);
