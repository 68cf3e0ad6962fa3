/* The controls of a clock: play, step, scrub, go to a step, and speed, over the clock's note. It is
 * hidden until it has a clock that has something to play.
 *
 * Properties: "clock", which it holds; "suffix", a widget of the page's own for the end of the row.
 */
#pragma once

#include "shell/widgets/wg-clock.h"

#define WG_TYPE_TRANSPORT (wg_transport_get_type ())
G_DECLARE_FINAL_TYPE (WgTransport, wg_transport, WG, TRANSPORT, GtkBox)

void wg_transport_set_clock (WgTransport *self, WgClock *clock);
/* Puts the focus in the entry for a step. Returns FALSE while the transport is hidden. */
gboolean wg_transport_focus_step (WgTransport *self);
