/* Finds the packets in a stream of bytes, wherever that is cut. It holds one frame at most, and
 * only as much of it as has come. An error's offset is that of the frame in the stream. */
#pragma once

#include "scenes/sync/wg-packet.h"

#define WG_PACKET_BIT(type) (1U << (type))
#define WG_ALL_PACKETS G_MAXUINT

typedef struct _WgFrames WgFrames;

/* `packet` is borrowed. One of an unknown type has only its header. FALSE ends the stream. */
typedef gboolean (*WgPacketFunc) (const WgPacket *packet, gpointer data, GError **error);

/* Frames of a type that is not among the `wanted` bits, or longer than `longest`, are stepped over.
 */
WgFrames *wg_frames_new (guint wanted, gsize longest, WgPacketFunc func, gpointer data);
void wg_frames_free (WgFrames *frames);

/* After a failure, feed it no more. */
gboolean wg_frames_feed (WgFrames *frames, const void *bytes, gsize size, GError **error);
/* Fails if the stream has ended inside a frame that is wanted. */
gboolean wg_frames_finish (WgFrames *frames, GError **error);
/* The bytes so far that were not stepped over. */
guint64 wg_frames_count_kept (const WgFrames *frames);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WgFrames, wg_frames_free)
