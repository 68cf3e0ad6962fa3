/* The time of a level or a surface. It drives the debugger's transport through the same actions,
 * and works out each moment on a worker. A page's own actions come and go with the clock's.
 *
 * Signal: "changed", for a new moment. */
#pragma once

#include "shell/widgets/wg-transport.h"
#include "unreal/levels/wg-materials.h"

#define WG_TYPE_CLOCK (wg_clock_get_type ())
G_DECLARE_FINAL_TYPE (WgClock, wg_clock, WG, CLOCK, GObject)

WgClock *wg_clock_new (WgWorkspace *workspace, WgTransport *transport);
GActionMap *wg_clock_get_actions (WgClock *self);
/* Its actions are in the window from the one to the other. */
void wg_clock_enter (WgClock *self);
void wg_clock_leave (WgClock *self);
/* Goes on from MOMENT, which is one of MATERIALS'. Both may be NULL. */
void wg_clock_set_materials (WgClock *self, WgMaterials *materials, WgMoment *moment);
/* Whether there is anything to play. If not it rests, and hides the transport. */
void wg_clock_set_needed (WgClock *self, gboolean needed);
const WgMoment *wg_clock_get_moment (WgClock *self);
