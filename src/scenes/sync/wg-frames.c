#include "scenes/sync/wg-frames.h"

#include "base/wg-error.h"
#include "base/wg-limits.h"

#include <glib/gi18n.h>

struct _WgFrames
{
  guint wanted;
  gsize longest;
  WgPacketFunc func;
  gpointer data;

  guint64 offset; /* of the current frame */
  guint64 n_kept;
  gsize filled; /* of the current frame, its header included */
  struct
  {
    guint32 type;
    gint32 sender;
    guint32 length;
  } header;
  WgPacketType type;
  GByteArray *payload; /* NULL while a frame is stepped over */
};

WgFrames *
wg_frames_new (guint wanted, gsize longest, WgPacketFunc func, gpointer data)
{
  WgFrames *frames = g_new (WgFrames, 1);

  *frames = (WgFrames){ wanted, longest, func, data };
  return frames;
}

void
wg_frames_free (WgFrames *frames)
{
  g_return_if_fail (frames != NULL);

  g_clear_pointer (&frames->payload, g_byte_array_unref);
  g_free (frames);
}

static gboolean
is_wanted (const WgFrames *frames)
{
  return (frames->wanted & WG_PACKET_BIT (frames->type)) != 0 &&
         frames->header.length <= frames->longest;
}

static gboolean
begin_payload (WgFrames *frames, GError **error)
{
  frames->type = wg_packet_type_from_wire (frames->header.type);
  if (frames->header.length > WG_MAX_PAYLOAD_BYTES)
    return frames->type == WG_PACKET_UNKNOWN
               ? wg_fail_at (error, WG_ERROR_DAMAGED, frames->offset,
                             _ ("What was sent is not Nova’s protocol."))
               : wg_fail_at (error, WG_ERROR_LIMIT, frames->offset,
                             _ ("A %s packet claims a length of %d bytes; the protocol allows 0 to "
                                "%ld."),
                             wg_packet_type_get_name (frames->type), (gint32) frames->header.length,
                             WG_MAX_PAYLOAD_BYTES);
  if (frames->type != WG_PACKET_UNKNOWN && is_wanted (frames))
    frames->payload = g_byte_array_new ();
  return TRUE;
}

static gboolean
end_frame (WgFrames *frames, GError **error)
{
  g_auto (WgPacket) packet = { frames->type, frames->header.sender, frames->offset,
                               frames->header.length };
  g_autoptr (GBytes) payload = frames->payload != NULL
                                   ? g_byte_array_free_to_bytes (g_steal_pointer (&frames->payload))
                                   : NULL;

  frames->offset += frames->filled;
  frames->filled = 0;
  if (payload != NULL && !wg_packet_decode (&packet, payload, error))
    return FALSE;
  return !is_wanted (frames) || frames->func (&packet, frames->data, error);
}

gboolean
wg_frames_feed (WgFrames *frames, const void *bytes, gsize size, GError **error)
{
  for (gsize done = 0, count; done < size; done += count)
    {
      const guint8 *next = (const guint8 *) bytes + done;

      if (frames->filled < WG_FRAME_HEADER_BYTES)
        {
          count = MIN (size - done, WG_FRAME_HEADER_BYTES - frames->filled);
          memcpy ((guint8 *) &frames->header + frames->filled, next, count);
          frames->filled += count;
          if (frames->filled < WG_FRAME_HEADER_BYTES)
            break;
          if (!begin_payload (frames, error))
            return FALSE;
        }
      else
        {
          count = MIN (size - done, WG_FRAME_HEADER_BYTES + frames->header.length - frames->filled);
          frames->filled += count;
          if (frames->payload != NULL)
            {
              g_byte_array_append (frames->payload, next, count);
              frames->n_kept += count;
            }
        }
      if (frames->filled == WG_FRAME_HEADER_BYTES + frames->header.length &&
          !end_frame (frames, error))
        return FALSE;
    }
  return TRUE;
}

gboolean
wg_frames_finish (WgFrames *frames, GError **error)
{
  g_return_val_if_fail (frames != NULL, FALSE);

  if (frames->filled == 0 || (frames->filled >= WG_FRAME_HEADER_BYTES && !is_wanted (frames)))
    return TRUE;
  return wg_fail_at (error, WG_ERROR_DAMAGED, frames->offset,
                     _ ("The connection ended in the middle of a packet."));
}

guint64
wg_frames_count_kept (const WgFrames *frames)
{
  g_return_val_if_fail (frames != NULL, 0);

  return frames->n_kept;
}
