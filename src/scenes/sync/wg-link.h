/* A host's connection to one peer, on the thread's main context. It never blocks, and holds one
 * frame at most: it asks for the next when the peer can take it and Nova's pace allows. */
#pragma once

#include <gio/gio.h>

typedef struct _WgLink WgLink;

typedef struct
{
  /* A failure ends the link. */
  gboolean (*received) (gpointer data, const guint8 *bytes, gsize size, GError **error);
  /* The next frame; or NULL, and then it is not asked again before wg_link_wake (). */
  GBytes *(*next_frame) (gpointer data);
  /* The last call, after which the link is gone. `error` is NULL for an orderly end. */
  void (*ended) (gpointer data, const GError *error);
} WgLinkFuncs;

/* A peer that takes nothing of a waiting frame for `patience` microseconds is cut off. */
WgLink *wg_link_new (GSocket *socket, GTimeSpan patience, const WgLinkFuncs *funcs, gpointer data);
void wg_link_wake (WgLink *link);
/* Ends the link soon, between two frames. Only FUNCS->ended is called after this, never at once. */
void wg_link_close (WgLink *link);
