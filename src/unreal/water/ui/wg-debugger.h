/* The state that the parts of the simulation page share: the playback, what is shown of it, and the
 * window actions that change either. Like the selection, it is all that those parts know.
 *
 * Signals: "opened", for another texture or a reset; "changed", for anything else. */
#pragma once

#include "shell/widgets/wg-clock.h"
#include "unreal/water/wg-playback.h"
#include "unreal/water/wg-sim-view.h"

#define WG_TYPE_DEBUGGER (wg_debugger_get_type ())
G_DECLARE_FINAL_TYPE (WgDebugger, wg_debugger, WG, DEBUGGER, GObject)

/* It plays by `widget`'s frame clock. */
WgDebugger *wg_debugger_new (WgWorkspace *workspace, GtkWidget *widget);
/* Its actions are in the window from the one to the other. */
void wg_debugger_enter (WgDebugger *self, WgObjectNode *node, gboolean is_new);
void wg_debugger_leave (WgDebugger *self);

WgWorkspace *wg_debugger_get_workspace (WgDebugger *self);
GtkWidget *wg_debugger_get_widget (WgDebugger *self);
WgClock *wg_debugger_get_clock (WgDebugger *self);
WgPlayback *wg_debugger_get_playback (WgDebugger *self);
/* Always at the same address. Its frame is NULL while there is none. */
const WgSimScene *wg_debugger_get_scene (WgDebugger *self);
gboolean wg_debugger_is_playing (WgDebugger *self);
void wg_debugger_set_playing (WgDebugger *self, gboolean playing);
/* Pauses first. */
void wg_debugger_seek (WgDebugger *self, guint step);
void wg_debugger_pin (WgDebugger *self, WgSpot spot);
void wg_debugger_choose_slot (WgDebugger *self, guint32 id);
void wg_debugger_edit (WgDebugger *self, WgSimEdit change);
/* The type that added drops and sparks get. */
void wg_debugger_set_brush (WgDebugger *self, guint8 type);

/* Takes ownership of `comparison`, and goes to its step. It is dropped on the next move. */
void wg_debugger_show_comparison (WgDebugger *self, WgSimComparison *comparison);
const WgSimComparison *wg_debugger_get_comparison (WgDebugger *self);
