/* Joins a host and follows it into a folder. The socket and the disk are left to a thread of its
 * own, so the host is always read from, and the caller never waits. On the caller's main context:
 *
 * "changed": the status is new. The last one has the state WG_VIEWER_ENDED.
 * "warning" (const char *sentence): something was refused or dropped. */
#pragma once

#include "scenes/sync/wg-replica.h"

#define WG_TYPE_VIEWER (wg_viewer_get_type ())
G_DECLARE_FINAL_TYPE (WgViewer, wg_viewer, WG, VIEWER, GObject)

typedef enum
{
  WG_VIEWER_CONNECTING,
  WG_VIEWER_WAITING, /* for the first world */
  WG_VIEWER_FOLLOWING,
  WG_VIEWER_ENDED,
} WgViewerState;

typedef struct
{
  WgViewerState state;
  WgReplicaTotals totals;
  GArray *transfers; /* as from wg_replica_list_transfers () */
  GError *error;     /* why it ended; NULL if the host closed, or we left */
} WgViewerStatus;

/* It gives up on a host that sends nothing towards its first world for `patience` seconds. */
WgViewer *wg_viewer_new (GNetworkAddress *address, const WgReplicaOptions *options, guint patience);
/* It ends soon after, with all that has arrived written. Dropping it does the same, silently. */
void wg_viewer_leave (WgViewer *self);

/* Valid until the next "changed". */
const WgViewerStatus *wg_viewer_get_status (WgViewer *self);
const char *wg_viewer_get_address (WgViewer *self);
const char *wg_viewer_get_world_path (WgViewer *self);
