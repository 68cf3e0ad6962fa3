#include "unreal/sounds/wg-mpeg.h"

#include <math.h>

#define BANDS 32

gboolean
wg_mpeg_read_header (const guint8 *header, WgMpegFrame *frame)
{
  g_return_val_if_fail (header != NULL && frame != NULL, FALSE);

  static const guint16 kilobits[3][16] = {
    { 0, 32, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320, 384 },
    { 0, 32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320 },
    { 0, 8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160 },
  };
  static const int rates[4] = { 44100, 48000, 32000 };
  int layer = 4 - (header[1] >> 1 & 3), mode = header[3] >> 6;
  gboolean is_low_rate = !(header[1] & 8);

  if (header[0] != 0xFF || header[1] < 0xF0 || (layer != 2 && layer != 3))
    return FALSE;
  *frame = (WgMpegFrame){ layer,
                          is_low_rate,
                          !(header[1] & 1),
                          kilobits[is_low_rate ? 2 : layer - 2][header[2] >> 4],
                          rates[header[2] >> 2 & 3] >> is_low_rate,
                          mode == 3 ? 1 : 2,
                          mode == 1 ? 4 + 4 * (header[3] >> 4 & 3) : BANDS,
                          layer == 3 && is_low_rate ? 576 : 1152 };
  if (frame->kilobits == 0 || frame->rate == 0)
    return FALSE;
  frame->size = frame->n_samples * 125 * frame->kilobits / frame->rate + (header[2] >> 1 & 1);
  return TRUE;
}

/* How many bits say how finely a band is stored. It is 0 above the last band in use. */
static int
count_allocation_bits (const WgMpegFrame *frame, int band)
{
  int kilobits = frame->kilobits / frame->channels;

  if (frame->is_low_rate)
    return band < 4 ? 4 : band < 11 ? 3 : band < 30 ? 2 : 0;
  if (kilobits <= 48)
    return band < 2 ? 4 : band < (frame->rate == 32000 ? 12 : 8) ? 3 : 0;
  return band < 11                                                   ? 4
         : band < 23                                                 ? 3
         : band < (kilobits <= 80 || frame->rate == 48000 ? 27 : 30) ? 2
                                                                     : 0;
}

static guint
take_bits (const guint8 *bytes, guint *position, int count)
{
  guint value = 0;

  for (; count > 0 && *position < 8 * WG_MPEG_SIDE_BYTES; count--, (*position)++)
    value = value << 1 | (bytes[*position / 8] >> (7 - *position % 8) & 1);
  return value;
}

/* A scale factor is the largest sample of its band, so their energies add up to about the peak. */
void
wg_mpeg_estimate_levels (const WgMpegFrame *frame, const guint8 *start, float levels[2])
{
  g_return_if_fail (frame != NULL && start != NULL && levels != NULL);

  static const guint8 factors_by_code[4] = { 3, 2, 1, 2 };
  guint position = 8 * WG_MPEG_HEADER_BYTES + (frame->has_checksum ? 16 : 0);
  guint8 counts[BANDS][2] = { { 0 } };
  float energies[2] = { 0 };

  for (int band = 0; band < BANDS; band++)
    for (int channel = 0; channel < frame->channels; channel++)
      counts[band][channel] =
          channel > 0 && band >= frame->first_shared_band
              ? counts[band][0]
              : take_bits (start, &position, count_allocation_bits (frame, band));
  for (int band = 0; band < BANDS; band++)
    for (int channel = 0; channel < frame->channels; channel++)
      if (counts[band][channel] != 0)
        counts[band][channel] = factors_by_code[take_bits (start, &position, 2)];
  for (int band = 0; band < BANDS; band++)
    for (int channel = 0; channel < frame->channels; channel++)
      {
        float largest = 0;

        for (int i = 0; i < counts[band][channel]; i++)
          largest = fmaxf (largest, exp2f (1 - take_bits (start, &position, 6) / 3.0F));
        energies[channel] += largest * largest;
      }
  for (int channel = 0; channel < 2; channel++)
    levels[channel] = fminf (sqrtf (energies[channel]), 1);
}
