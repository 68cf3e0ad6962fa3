/* A viewer without its socket: it is fed what a host sends, and keeps the world and its files in a
 * folder. It blocks on the disk, and belongs to one thread. */
#pragma once

#include "scenes/nova/wg-nova-world.h"
#include "scenes/sync/wg-assembly.h"

typedef struct _WgReplica WgReplica;

typedef struct
{
  const char *folder;
  guint64 most_bytes; /* of the folder; 0 for WG_MAX_RECEIVED_BYTES */
  gboolean once;      /* whatever follows the first world is ignored */
  gboolean overwrite; /* files that no viewer wrote may be replaced */
} WgReplicaOptions;

typedef struct
{
  guint revision; /* 0 until a world is written; then it rises with each change to the folder */
  guint n_objects;
  guint n_files; /* received whole */
  guint64 n_bytes;
  guint n_left_alone; /* not kept, because somebody's file was in the way */
} WgReplicaTotals;

WgReplica *wg_replica_new (const WgReplicaOptions *options);
void wg_replica_free (WgReplica *replica);

/* Files are written as they complete. After a failure, feed it no more, but do flush it. */
gboolean wg_replica_feed (WgReplica *replica, const void *bytes, gsize size, GError **error);
gboolean wg_replica_needs_flush (const WgReplica *replica);
/* Writes the world, if it has changed. */
gboolean wg_replica_flush (WgReplica *replica, GError **error);
/* For the end of the stream. Flushes, and fails if that came too soon. */
gboolean wg_replica_finish (WgReplica *replica, GError **error);

/* Borrowed, with the host's ids. NULL before the first. */
WgNovaWorld *wg_replica_get_world (const WgReplica *replica);
WgReplicaTotals wg_replica_get_totals (const WgReplica *replica);
/* The bytes so far of packets that matter to a viewer. */
guint64 wg_replica_count_useful (const WgReplica *replica);
/* WgTransfers: the unfinished files, then the latest to arrive. */
GArray *wg_replica_list_transfers (const WgReplica *replica);
/* The next sentence about something that was refused or dropped, or NULL. */
char *wg_replica_pop_warning (WgReplica *replica);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WgReplica, wg_replica_free)
