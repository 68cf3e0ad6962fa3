#include "unreal/sounds/wg-audio.h"

#include "base/wg-reader.h"
#include "base/wg-text.h"
#include "unreal/sounds/wg-mpeg.h"

#include <glib/gi18n.h>

#define MOST_PEAKS 4096
#define MOST_CHUNKS 1000
#define PCM 1

static const struct
{
  const char *extension;
  const char *name;
  const char *signature;
  guint8 signature_offset;
  guint8 title_offset;
  guint8 title_size;
} kinds[] = {
  [WG_AUDIO_EMPTY] = { "dat", N_ ("No data") },
  [WG_AUDIO_UNKNOWN] = { "dat", N_ ("Unknown data") },
  [WG_AUDIO_WAV] = { "wav", N_ ("WAV"), "WAVE", 8 },
  [WG_AUDIO_MP2] = { "mp2", N_ ("MPEG Layer II") },
  [WG_AUDIO_MP3] = { "mp3", N_ ("MP3") },
  [WG_AUDIO_OGG] = { "ogg", N_ ("Ogg"), "OggS" },
  [WG_AUDIO_IT] = { "it", N_ ("Impulse Tracker module"), "IMPM", 0, 4, 26 },
  [WG_AUDIO_S3M] = { "s3m", N_ ("Scream Tracker module"), "SCRM", 44, 0, 28 },
  [WG_AUDIO_XM] = { "xm", N_ ("FastTracker module"), "Extended Module: ", 0, 17, 20 },
};

/* Reads what there is of `size` bytes at `offset` of the data, and leaves the rest zero. */
static void
peek (WgReader *reader, const WgAudio *audio, guint64 offset, gsize size, guint8 *out)
{
  memset (out, 0, size);
  if (offset < audio->data.size && wg_reader_seek (reader, audio->data.offset + offset))
    wg_read_bytes (reader, NULL, MIN (size, wg_reader_get_remaining (reader)), out);
}

static void
make_peaks (WgAudio *audio, guint64 n_steps)
{
  audio->peaks = g_array_new (FALSE, TRUE, sizeof (WgPeak));
  g_array_set_size (audio->peaks, MIN (n_steps, MOST_PEAKS));
}

static void
add_to_peak (WgPeak *peak, int channel, float low, float high)
{
  peak->low[channel] = MIN (peak->low[channel], low);
  peak->high[channel] = MAX (peak->high[channel], high);
}

static void
read_pcm_peaks (WgReader *reader, WgAudio *audio)
{
  int width = audio->bits / 8;
  guint64 n_frames = audio->samples.size / ((guint64) audio->channels * width);

  make_peaks (audio, n_frames);
  wg_reader_seek (reader, audio->samples.offset);
  for (guint64 i = 0; i < n_frames && wg_reader_ok (reader); i++)
    for (int channel = 0; channel < audio->channels; channel++)
      {
        float sample = width == 1 ? (wg_read_u8 (reader, NULL) - 128) / 128.0F
                                  : wg_read_i16 (reader, NULL) / 32768.0F;

        add_to_peak (&g_array_index (audio->peaks, WgPeak, i * audio->peaks->len / n_frames),
                     channel, sample, sample);
      }
}

/* Sizes in the wild overshoot the file, so each is cut to what there is. */
static void
read_wav (WgReader *reader, WgAudio *audio, gboolean wants_peaks)
{
  guint32 loop[2] = { 0 };
  guint format = 0;

  wg_reader_seek (reader, audio->data.offset + 12);
  for (int i = 0; i < MOST_CHUNKS && wg_reader_get_remaining (reader) >= 8 && wg_reader_ok (reader);
       i++)
    {
      char id[5] = "";

      wg_read_bytes (reader, NULL, 4, id);

      guint64 claimed = wg_read_u32 (reader, NULL), start = reader->offset;
      guint64 size = MIN (claimed, wg_reader_get_remaining (reader));
      if (g_str_equal (id, "fmt ") && size >= 16)
        {
          format = wg_read_u16 (reader, NULL);
          audio->channels = wg_read_u16 (reader, NULL);
          audio->rate = wg_read_i32 (reader, NULL);
          wg_read_span (reader, NULL, 6);
          audio->bits = wg_read_u16 (reader, NULL);
        }
      else if (g_str_equal (id, "data") && audio->samples.source == NULL)
        audio->samples = (WgLocation){ reader->source, start, size };
      else if (g_str_equal (id, "smpl") && size >= 60 && wg_reader_seek (reader, start + 44))
        wg_read_bytes (reader, NULL, sizeof loop, loop);
      wg_reader_seek (reader, MIN (start + size + size % 2, reader->end));
    }

  if (audio->channels == 0 || audio->rate <= 0 || audio->samples.source == NULL)
    wg_fail_at (&audio->error, WG_ERROR_DAMAGED, audio->data.offset,
                _ ("The data starts like a WAV file, but lacks its format or its samples."));
  if (audio->error != NULL || format != PCM || audio->bits == 0 || audio->bits % 8 != 0)
    return;

  guint64 n_frames = audio->samples.size / ((guint64) audio->channels * audio->bits / 8);
  audio->seconds = (double) n_frames / audio->rate;
  for (int end = 0; end < 2 && loop[0] < MIN (loop[1], n_frames); end++)
    audio->loop[end] = (double) MIN ((guint64) loop[end] + end, n_frames) / audio->rate;
  if (wants_peaks && n_frames > 0 && audio->bits <= 16 && audio->channels <= WG_WAVEFORM_CHANNELS)
    read_pcm_peaks (reader, audio);
}

static guint64
skip_id3_tag (const guint8 *head)
{
  return memcmp (head, "ID3", 3) == 0
             ? 10 + (head[6] << 21 | head[7] << 14 | head[8] << 7 | head[9])
             : 0;
}

/* Goes from frame to frame, and returns how many there are. With `total`, it fills in the peaks. */
static guint64
walk_mpeg (WgReader *reader, WgAudio *audio, guint64 offset, guint64 total)
{
  guint8 start[WG_MPEG_SIDE_BYTES];
  guint64 count = 0;

  for (WgMpegFrame frame;; offset += frame.size, count++)
    {
      float levels[2];

      peek (reader, audio, offset, total > 0 ? sizeof start : WG_MPEG_HEADER_BYTES, start);
      if (!wg_mpeg_read_header (start, &frame) || (total > 0 && count == total))
        return count;
      if (total == 0 || frame.layer != 2)
        continue;
      wg_mpeg_estimate_levels (&frame, start, levels);
      for (int channel = 0; channel < 2; channel++)
        add_to_peak (&g_array_index (audio->peaks, WgPeak, count * audio->peaks->len / total),
                     channel, -levels[channel], levels[channel]);
    }
}

/* A header is only twelve set bits, so it takes a second frame in its place to be sure. */
static void
try_mpeg (WgReader *reader, WgAudio *audio, guint64 offset, gboolean wants_peaks)
{
  guint8 header[WG_MPEG_HEADER_BYTES];
  WgMpegFrame frame;

  peek (reader, audio, offset, sizeof header, header);

  guint64 count = wg_mpeg_read_header (header, &frame) ? walk_mpeg (reader, audio, offset, 0) : 0;
  if (count < 2)
    return;
  audio->kind = frame.layer == 2 ? WG_AUDIO_MP2 : WG_AUDIO_MP3;
  audio->channels = frame.channels;
  audio->rate = frame.rate;
  audio->seconds = (double) count * frame.n_samples / frame.rate;
  audio->samples =
      (WgLocation){ reader->source, audio->data.offset + offset, audio->data.size - offset };
  if (wants_peaks && frame.layer == 2)
    {
      make_peaks (audio, count);
      walk_mpeg (reader, audio, offset, count);
    }
}

static WgAudioKind
recognise (const guint8 *head)
{
  for (WgAudioKind kind = WG_AUDIO_WAV; kind < G_N_ELEMENTS (kinds); kind++)
    if (kinds[kind].signature != NULL &&
        memcmp (head + kinds[kind].signature_offset, kinds[kind].signature,
                strlen (kinds[kind].signature)) == 0 &&
        (kind != WG_AUDIO_WAV || memcmp (head, "RIFF", 4) == 0) &&
        /* Anything may come before this signature, so the module's type must be right too. */
        (kind != WG_AUDIO_S3M || head[29] == 16))
      return kind;
  return WG_AUDIO_UNKNOWN;
}

WgAudio *
wg_audio_read (const WgLocation *data, gboolean wants_peaks, GError **error)
{
  g_return_val_if_fail (data != NULL && data->source != NULL, NULL);

  g_autoptr (WgAudio) audio = g_new0 (WgAudio, 1);
  guint8 head[48];
  g_auto (WgReader) reader;

  audio->data = *data;
  wg_source_ref (data->source);
  wg_reader_init (&reader, data, NULL);
  peek (&reader, audio, 0, sizeof head, head);
  audio->kind = data->size > 0 ? recognise (head) : WG_AUDIO_EMPTY;
  if (audio->kind == WG_AUDIO_WAV)
    read_wav (&reader, audio, wants_peaks);
  else if (audio->kind == WG_AUDIO_UNKNOWN)
    try_mpeg (&reader, audio, skip_id3_tag (head), wants_peaks);
  else if (kinds[audio->kind].title_size > 0)
    {
      const guint8 *start = head + kinds[audio->kind].title_offset;
      g_autofree char *title =
          wg_text_from_bytes (start, strnlen ((const char *) start, kinds[audio->kind].title_size));

      audio->title = *g_strstrip (title) != '\0' ? wg_text_make_visible (title) : NULL;
    }
  return wg_reader_finish (&reader, error) ? g_steal_pointer (&audio) : NULL;
}

void
wg_audio_free (WgAudio *audio)
{
  g_return_if_fail (audio != NULL);

  g_clear_pointer (&audio->peaks, g_array_unref);
  g_clear_error (&audio->error);
  wg_source_unref (audio->data.source);
  g_free (audio->title);
  g_free (audio);
}

gboolean
wg_audio_is_playable (const WgAudio *audio)
{
  g_return_val_if_fail (audio != NULL, FALSE);

  return audio->kind > WG_AUDIO_UNKNOWN && audio->error == NULL;
}

const char *
wg_audio_get_extension (const WgAudio *audio)
{
  g_return_val_if_fail (audio != NULL, NULL);

  return kinds[audio->kind].extension;
}

char *
wg_audio_describe (const WgAudio *audio)
{
  g_return_val_if_fail (audio != NULL, NULL);

  GString *text = g_string_new (_ (kinds[audio->kind].name));

  if (audio->rate > 0)
    g_string_append_printf (g_string_append (text, " · "), _ ("%d Hz"), audio->rate);
  if (audio->bits > 0)
    g_string_append_printf (g_string_append (text, " · "),
                            ngettext ("%d bit", "%d bits", audio->bits), audio->bits);
  if (audio->channels > 2)
    g_string_append_printf (g_string_append (text, " · "),
                            ngettext ("%d channel", "%d channels", audio->channels),
                            audio->channels);
  else if (audio->channels > 0)
    g_string_append_printf (text, " · %s", audio->channels == 1 ? _ ("mono") : _ ("stereo"));
  return g_string_free (text, FALSE);
}
