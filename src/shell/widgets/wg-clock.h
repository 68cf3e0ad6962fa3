/* The play clock of a page. It has the window's actions "play", "seek", "step-back", "step-forward"
 * and "speed", and the properties that a transport shows. It does not know what a step is: it asks
 * its owner to move, and the owner sets "step" once it has.
 *
 * Signals: "advanced" (double seconds), for each frame while it plays, with the speed applied;
 * "stepped" (int steps); "sought" (guint step). It has paused before either of the last two. */
#pragma once

#include "shell/wg-workspace.h"

#define WG_TYPE_CLOCK (wg_clock_get_type ())
G_DECLARE_FINAL_TYPE (WgClock, wg_clock, WG, CLOCK, GObject)

/* The number of steps that a slider starts with, if nothing better is known. */
#define WG_CLOCK_USUAL_LENGTH 600

/* It plays by the frame clock of `widget`. Both arguments are borrowed, and must outlive it. */
WgClock *wg_clock_new (WgWorkspace *workspace, GtkWidget *widget);
WgWorkspace *wg_clock_get_workspace (WgClock *self);
/* Borrowed. A page may add its own actions, which then come and go with the clock's. */
GActionMap *wg_clock_get_actions (WgClock *self);
/* Its actions are in the window from the one to the other, and only then does it run. */
void wg_clock_enter (WgClock *self);
void wg_clock_leave (WgClock *self);

/* Returns whether things should start playing by themselves, which the desktop's settings say. */
gboolean wg_clock_may_autoplay (WgClock *self);
gboolean wg_clock_is_playing (WgClock *self);
void wg_clock_set_playing (WgClock *self, gboolean playing);
double wg_clock_get_speed (WgClock *self);
/* Says whether there is anything to play. If there is not, it rests and its transport is hidden. */
void wg_clock_set_needed (WgClock *self, gboolean needed);

/* Tells it where its owner has got to, and the earliest step that there is. */
void wg_clock_set_step (WgClock *self, guint step, guint first_step);
/* Sets the end of the slider, which then grows with the furthest step. */
void wg_clock_set_length (WgClock *self, guint length);
/* Tells it how far a long seek has come, from 0 to 1. */
void wg_clock_set_progress (WgClock *self, double progress);
/* Sets a line for under the transport. It is copied, and may be NULL. */
void wg_clock_set_note (WgClock *self, const char *note);

/* A tick under the slider. One that is `flagged` stands out. */
typedef struct
{
  guint step;
  gboolean flagged;
} WgClockMark;

/* Takes a reference to `marks`, an array of WgClockMark in order of step, which may be NULL. */
void wg_clock_set_marks (WgClock *self, GArray *marks);
