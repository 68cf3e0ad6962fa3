/* The frames of MPEG audio, as far as they can be read without a decoder. Everything is borrowed.
 */
#pragma once

#include <glib.h>

#define WG_MPEG_HEADER_BYTES 4
/* How much of the start of a frame wg_mpeg_estimate_levels () looks at. */
#define WG_MPEG_SIDE_BYTES 192

typedef struct
{
  int layer;            /* 2 or 3 */
  gboolean is_low_rate; /* MPEG-2, which halves the sampling rates */
  gboolean has_checksum;
  int kilobits;
  int rate;
  int channels;
  int first_shared_band; /* from which joint stereo stores one channel's samples for both */
  int n_samples;
  int size;
} WgMpegFrame;

/* Returns FALSE unless `header` starts a frame of Layer II or III. */
gboolean wg_mpeg_read_header (const guint8 *header, WgMpegFrame *frame);
/* The rough amplitude of each channel of a Layer II frame, from its scale factors. `start` has
 * WG_MPEG_SIDE_BYTES. */
void wg_mpeg_estimate_levels (const WgMpegFrame *frame, const guint8 *start, float levels[2]);
