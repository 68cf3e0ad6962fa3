/* A window's visit to one host, with its actions, its dialog and its bar. The scene is kept in a
 * new folder among the user's data, and takes no edits until the visit ends. */
#pragma once

#include "shell/wg-workspace.h"

#define WG_TYPE_JOINING (wg_joining_get_type ())
G_DECLARE_FINAL_TYPE (WgJoining, wg_joining, WG, JOINING, GObject)

/* Its bar goes in `bars`, and the workspace keeps it. */
void wg_joining_attach (WgWorkspace *workspace, GtkBox *bars);
