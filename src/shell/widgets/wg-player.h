/* Keeps a frame in step with a clock, for anything that can be worked out for a given tick: a
 * level, a surface or a texture. It makes each frame on a worker, and skips those that it has no
 * time for. A player owns its clock and its frame, and holds its source.
 *
 * Signal: "changed", for a new frame. */
#pragma once

#include "shell/widgets/wg-transport.h"

#define WG_TYPE_PLAYER (wg_player_get_type ())
G_DECLARE_FINAL_TYPE (WgPlayer, wg_player, WG, PLAYER, GObject)

typedef struct
{
  /* Runs on a worker, and returns a new frame. There are WG_TICKS_PER_SECOND ticks a second. */
  gpointer (*make_frame) (gpointer source, guint tick, GCancellable *cancellable);
  GDestroyNotify free_frame;
  GBoxedCopyFunc ref_source;
  GDestroyNotify unref_source;
} WgFrameSourceType;

/* Gives `transport` its clock. Both arguments are borrowed, and must outlive the player. */
WgPlayer *wg_player_new (WgWorkspace *workspace, WgTransport *transport);
/* Borrowed. */
WgClock *wg_player_get_clock (WgPlayer *self);
/* Call these in place of the clock's own. */
void wg_player_enter (WgPlayer *self);
void wg_player_leave (WgPlayer *self);

/* Starts again from tick 0, and takes ownership of `frame`, which is the source's frame for that.
 * `type` is static. With a NULL source the other two are NULL too, and there is no frame. */
void wg_player_set_source (WgPlayer *self,
                           const WgFrameSourceType *type,
                           gpointer source,
                           gpointer frame);
/* Borrowed until the frame next changes. */
gpointer wg_player_get_frame (WgPlayer *self);
