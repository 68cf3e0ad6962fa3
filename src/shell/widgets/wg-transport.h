/* Play, step, scrub, go to a step and speed, with a line on the schedule and whose rules it is. */
#pragma once

#include "unreal/water/ui/wg-debugger.h"

#define WG_TYPE_TRANSPORT (wg_transport_get_type ())
G_DECLARE_FINAL_TYPE (WgTransport, wg_transport, WG, TRANSPORT, GtkBox)

void wg_transport_attach (WgTransport *self, WgDebugger *debugger);
/* For a time that is no debugger's. Whoever keeps it supplies the actions, and shows each step. */
void wg_transport_detach (WgTransport *self, WgWorkspace *workspace);
void wg_transport_show (WgTransport *self, guint step, gboolean playing, double speed);
/* FALSE while the transport is hidden. */
gboolean wg_transport_focus_step (WgTransport *self);
