/* What the file inside a Sound or a Music really is, judged by its content, and how loud it is over
 * time. Nothing here plays it. The caller owns an audio, which holds its source. */
#pragma once

#include "base/wg-source.h"

#define WG_WAVEFORM_CHANNELS 2

typedef enum
{
  WG_AUDIO_EMPTY,
  WG_AUDIO_UNKNOWN, /* it may even be a program, and must never be handed to a player */
  WG_AUDIO_WAV,
  WG_AUDIO_MP2,
  WG_AUDIO_MP3,
  WG_AUDIO_OGG,
  /* Tracker modules */
  WG_AUDIO_IT,
  WG_AUDIO_S3M,
  WG_AUDIO_XM,
} WgAudioKind;

/* The lowest and the highest sample of a stretch of time, from -1 to 1. */
typedef struct
{
  float low[WG_WAVEFORM_CHANNELS];
  float high[WG_WAVEFORM_CHANNELS];
} WgPeak;

typedef struct
{
  WgAudioKind kind;
  WgLocation data;
  GError *error; /* what is wrong with a WAV's chunks, or NULL */

  /* Each of these is 0 or NULL where it is not known. */
  char *title;
  int channels;
  int rate;
  int bits;
  double seconds;
  WgLocation samples; /* plain PCM, or MPEG frames */
  double loop[2];     /* its start and end, in seconds */
  GArray *peaks;      /* WgPeak, evenly spread over its time */
} WgAudio;

/* It reads the headers, and with `wants_peaks` all of the samples. It fails only if they cannot be
 * read from the disk. */
WgAudio *wg_audio_read (const WgLocation *data, gboolean wants_peaks, GError **error);
void wg_audio_free (WgAudio *audio);

/* Whether it is something that a player may be given. */
gboolean wg_audio_is_playable (const WgAudio *audio);
/* Static, and never taken from the file: "wav" and so on, or "dat" for what is unknown. */
const char *wg_audio_get_extension (const WgAudio *audio);
/* Such as "WAV · 22050 Hz · 16 bits · mono". The caller owns it. */
char *wg_audio_describe (const WgAudio *audio);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WgAudio, wg_audio_free)
