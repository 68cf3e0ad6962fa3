/* Shares a scene with whoever connects, from the main thread and without ever waiting there.
 *
 * Nothing is queued for a peer. The host remembers which state each one has, and when one can take
 * more, sends the difference from the latest. So a slow peer skips states and holds nobody up.
 *
 * "changed": the peers or their progress are new; at most ten times a second.
 * "news" (const char *sentence): a peer came or went.
 * "warning" (const char *sentence): a file is held back.
 * "stopped": after wg_host_stop (), the last peer is gone. */
#pragma once

#include "scenes/wg-scene.h"

#define WG_TYPE_HOST (wg_host_get_type ())
G_DECLARE_FINAL_TYPE (WgHost, wg_host, WG, HOST, GObject)

/* The strings are borrowed, until the main loop runs again. */
typedef struct
{
  const char *address;
  const char *nickname; /* "" if it gave none */
  gboolean has_asked;

  const char *file; /* the one being sent, or NULL */
  double fraction;  /* of what it is being sent; 1 between transfers */
  guint n_files;    /* sent so far */
  guint64 n_bytes;
} WgPeerStatus;

/* It listens at once, and answers when it has been given a scene. A peer that neither asks nor
 * reads for `patience` microseconds is dropped. */
WgHost *wg_host_new (GInetSocketAddress *address, GTimeSpan patience, GError **error);
void wg_host_set_scene (WgHost *self, WgScene *scene);
/* Call this before dropping it. Each connection is closed between two frames, within a second. */
void wg_host_stop (WgHost *self);

/* With the port that the system chose, if it was left to. */
GInetSocketAddress *wg_host_get_address (WgHost *self);
gboolean wg_host_is_loopback (WgHost *self);
/* Of WgPeerStatus, in the order that they came. */
GArray *wg_host_list_peers (WgHost *self);
