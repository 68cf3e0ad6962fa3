/* The state that the parts of the simulation page share: the playback, its comparison, and what is
 * shown of them. Like the selection, it is all that those parts know.
 *
 * Properties, all read-only: "kind", such as "Wet"; "stage-title"; "engine", the build's name;
 * "edited"; "comparer".
 * Signals: "opened", for another texture or a reset; "changed", for anything else. */
#pragma once

#include "shell/widgets/wg-clock.h"
#include "unreal/water/wg-comparer.h"
#include "unreal/water/wg-sim-view.h"

#define WG_TYPE_DEBUGGER (wg_debugger_get_type ())
G_DECLARE_FINAL_TYPE (WgDebugger, wg_debugger, WG, DEBUGGER, GObject)

/* It plays by `widget`'s frame clock. Both arguments are borrowed, and must outlive it. */
WgDebugger *wg_debugger_new (WgWorkspace *workspace, GtkWidget *widget);
/* Its actions are in the window from the one to the other. */
void wg_debugger_enter (WgDebugger *self, WgObjectNode *node, gboolean is_new);
void wg_debugger_leave (WgDebugger *self);

/* These return what it owns or borrows. The last two are NULL until it has first been entered. */
WgWorkspace *wg_debugger_get_workspace (WgDebugger *self);
GtkWidget *wg_debugger_get_widget (WgDebugger *self);
WgClock *wg_debugger_get_clock (WgDebugger *self);
WgPlayback *wg_debugger_get_playback (WgDebugger *self);
WgComparer *wg_debugger_get_comparer (WgDebugger *self);

/* The scene is always at the same address, and its frame is NULL while there is none. Whoever
 * changes its settings must then call wg_debugger_refresh (). */
WgSimScene *wg_debugger_get_scene (WgDebugger *self);
void wg_debugger_refresh (WgDebugger *self);

gboolean wg_debugger_is_playing (WgDebugger *self);
/* Pauses first. */
void wg_debugger_seek (WgDebugger *self, guint step);
/* Does the same, and then shows and pins the first difference of that step. */
void wg_debugger_seek_difference (WgDebugger *self, guint step);
void wg_debugger_pin (WgDebugger *self, WgSpot spot);
void wg_debugger_choose_slot (WgDebugger *self, guint32 id);

void wg_debugger_edit (WgDebugger *self, WgSimEdit change);
/* Forgets every edit, and stays at the same step. */
void wg_debugger_reset (WgDebugger *self);
/* Sets the type that added drops and sparks get. */
void wg_debugger_set_brush (WgDebugger *self, guint8 type);
/* The choice holds for the whole game, until another game is opened. */
void wg_debugger_set_engine (WgDebugger *self, WgEngine engine);
