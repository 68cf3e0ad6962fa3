#include "base/table/wg-strides.h"

#include "base/table/wg-column-types.h"
#include "base/table/wg-record-layout.h"

#include <math.h>

#define N_PIECES 8
#define PIECE_BYTES 16384
/* A multiple of the true size fits as well as that does, or by chance a little better. So each
 * doubling of the stride has to save this share of the bits. */
#define COST_OF_DOUBLING 0.03

/* Returns whole records from all over `data`, one after another. */
static GByteArray *
read_sample (const WgLocation *data, guint stride, GError **error)
{
  guint64 count = data->size / stride, piece = MAX (PIECE_BYTES / stride, 1);
  guint n_pieces = count > N_PIECES * piece ? N_PIECES : 1;
  gsize size = (n_pieces > 1 ? piece : count) * stride;
  g_autoptr (GByteArray) sample = g_byte_array_set_size (g_byte_array_new (), n_pieces * size);

  for (guint i = 0; i < n_pieces; i++)
    if (!wg_source_read (data->source, data->offset + count / n_pieces * i * stride, size,
                         sample->data + i * size, error))
      return NULL;
  return g_steal_pointer (&sample);
}

static double
log_gamma (double x)
{
  return lgamma_r (x, &(int){ 0 });
}

/* The bits that a coder needs for bytes with these counts, if it learns them as it goes. What it
 * takes to learn is what keeps a long stride with few records from winning. */
static double
measure_bits (const guint *counts, guint total)
{
  static const double priors[] = { 1.0 / 512, 1.0 / 32, 1.0 / 2 };
  double least = 8.0 * total;

  for (const double *prior = priors; prior < priors + G_N_ELEMENTS (priors); prior++)
    {
      double sum = log_gamma (total + 256 * *prior) - log_gamma (256 * *prior),
             unseen = log_gamma (*prior);

      for (int value = 0; value < 256; value++)
        if (counts[value] > 0)
          sum -= log_gamma (counts[value] + *prior) - unseen;
      least = fmin (least, sum / G_LN2);
    }
  return least;
}

/* Each byte of the record is coded as it is, or as its step from the record before. */
static double
measure_regularity (const GByteArray *sample, guint stride)
{
  double bits = 0;

  for (guint offset = 0; offset < stride; offset++)
    {
      guint values[256] = { 0 }, steps[256] = { 0 };
      guint8 before = 0;

      for (guint at = offset; at < sample->len; before = sample->data[at], at += stride)
        {
          values[sample->data[at]]++;
          steps[(guint8) (sample->data[at] - before)]++;
        }
      bits += fmin (measure_bits (values, sample->len / stride),
                    measure_bits (steps, sample->len / stride));
    }
  return 1 - bits * (1 + COST_OF_DOUBLING * log2 (stride)) / (8.0 * sample->len);
}

static int
compare_guesses (gconstpointer a, gconstpointer b)
{
  double first = ((const WgStrideGuess *) a)->regularity,
         second = ((const WgStrideGuess *) b)->regularity;

  return (first < second) - (first > second);
}

static void
guess_clear (gpointer guess)
{
  g_free (((WgStrideGuess *) guess)->layout);
}

GArray *
wg_strides_rank (const WgLocation *data, guint only, gboolean big_endian, GError **error)
{
  g_return_val_if_fail (data != NULL && data->source != NULL, NULL);

  g_autoptr (GArray) strides = only == 0
                                   ? wg_record_layout_list_strides (data->size)
                                   : g_array_append_vals (g_array_new (FALSE, FALSE, sizeof only),
                                                          &only, only <= data->size);
  g_autoptr (GArray) guesses = g_array_new (FALSE, FALSE, sizeof (WgStrideGuess));

  g_array_set_clear_func (guesses, guess_clear);
  for (guint i = 0; i < strides->len; i++)
    {
      guint stride = g_array_index (strides, guint, i);
      g_autoptr (GByteArray) sample = read_sample (data, stride, error);

      if (sample == NULL)
        return NULL;

      WgStrideGuess guess = {
        stride, data->size / stride, fmax (0, measure_regularity (sample, stride)),
        wg_column_types_guess (sample->data, sample->len / stride, stride, big_endian)
      };
      g_array_append_val (guesses, guess);
    }
  g_array_sort (guesses, compare_guesses);
  return g_steal_pointer (&guesses);
}
