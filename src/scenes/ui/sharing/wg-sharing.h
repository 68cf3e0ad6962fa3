/* A window's hosting of one scene, with its actions and its bar. Nothing listens before "share",
 * or after "stop-sharing" or the window's end.
 *
 * Signal: "changed", for a new state, or news of the peers.
 * Properties: "running", "open-to-network" and "failure". */
#pragma once

#include "scenes/sync/wg-host.h"
#include "shell/wg-workspace.h"

#define WG_TYPE_SHARING (wg_sharing_get_type ())
G_DECLARE_FINAL_TYPE (WgSharing, wg_sharing, WG, SHARING, GObject)

typedef struct
{
  gboolean is_open_to_network;
  int port;      /* as chosen, so perhaps 0 */
  char *failure; /* why the last attempt to start failed, or NULL */

  WgHost *host; /* these three are NULL unless it is sharing */
  char *name;
  GStrv addresses;
} WgSharingState;

/* The workspace keeps it. Its bar goes in `bars`, with a panel from `new_panel` in a popover. */
void wg_sharing_attach (WgWorkspace *workspace,
                        GtkBox *bars,
                        GtkWidget *(*new_panel) (WgSharing *sharing));
WgSharing *wg_sharing_get (WgWorkspace *workspace);
const WgSharingState *wg_sharing_get_state (WgSharing *self);
