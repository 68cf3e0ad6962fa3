#include "bsp/diff/wg-align.h"

#include "base/wg-limits.h"

/* Shorter rows are alike by chance too often. */
#define SHORTEST_TELLING_ROW 6
/* How far from the straight way a pairing by likeness may stray. */
#define BAND 8
#define MOST_CELLS (16 * WG_MIB)
#define MOST_GAP_BYTES (32 * WG_MIB)
#define MOST_COMPARED_BYTES (1024 * WG_MIB)

typedef struct
{
  const WgAlignInput *input;
  GArray *runs;
  gint64 bytes_left; /* to compare, in all the gaps together */
  GError *error;
} Aligner;

typedef enum
{
  STEP_PAIR,
  STEP_REMOVE,
  STEP_INSERT,
} Step;

static const guint8 *
read_row (Aligner *aligner, int side, gint64 row)
{
  return aligner->error == NULL
             ? aligner->input->read (aligner->input->data, side, row, &aligner->error)
             : NULL;
}

static gboolean
are_equal (Aligner *aligner, gint64 old, gint64 new)
{
  const guint8 *before = read_row (aligner, 0, old), *after = read_row (aligner, 1, new);

  return before != NULL && after != NULL && memcmp (before, after, aligner->input->width) == 0;
}

static guint32 *
hash_rows (Aligner *aligner, int side, gint64 first, gint64 count)
{
  guint32 *hashes = g_new0 (guint32, count + 1);
  const guint8 *bytes;

  for (gint64 i = 0; i < count && (bytes = read_row (aligner, side, first + i)) != NULL; i++)
    {
      guint64 hash = 0;

      for (gsize at = 0; at < aligner->input->width; at++)
        hash = (hash + bytes[at] + 1) * 0x9E3779B97F4A7C15;
      hashes[i] = hash >> 32;
    }
  return hashes;
}

static guint8 *
copy_rows (Aligner *aligner, int side, gint64 first, gint64 count)
{
  gsize width = aligner->input->width;
  guint8 *copy = g_malloc0 (count * width);
  const guint8 *bytes;

  for (gint64 i = 0; i < count && (bytes = read_row (aligner, side, first + i)) != NULL; i++)
    memcpy (copy + i * width, bytes, width);
  return copy;
}

/* Returns the best first step from each old row on each of `band` diagonals from `lowest`. A pair
 * costs the bytes in which it differs, and a row without a partner costs all of its bytes. */
static guint8 *
choose_steps (
    guint8 *const rows[2], const gint64 counts[2], gsize width, gint64 lowest, gint64 band)
{
  const gint64 never = G_MAXINT64 / 2;
  guint8 *steps = g_malloc0 ((counts[0] + 1) * band);
  g_autofree gint64 *costs = g_new (gint64, 2 * band);

  for (gint64 old = counts[0]; old >= 0; old--)
    {
      gint64 *here = costs + old % 2 * band, *next = costs + (old + 1) % 2 * band;

      for (gint64 k = band - 1, new = old + lowest + k; k >= 0; k--, new --)
        {
          gint64 options[] = { never, never, never };
          Step best = STEP_PAIR;

          if (new >= 0 && new < counts[1] && old < counts[0])
            {
              options[STEP_PAIR] = next[k];
              for (gsize i = 0; i < width; i++)
                options[STEP_PAIR] += rows[0][old * width + i] != rows[1][new *width + i];
            }
          if (new >= 0 && new <= counts[1] && old < counts[0] && k > 0)
            options[STEP_REMOVE] = next[k - 1] + width;
          if (new >= 0 && new < counts[1] && k + 1 < band)
            options[STEP_INSERT] = here[k + 1] + width;
          for (Step step = STEP_REMOVE; step <= STEP_INSERT; step++)
            best = options[step] < options[best] ? step : best;
          steps[old * band + k] = best;
          here[k] = old == counts[0] && new == counts[1] ? 0 : MIN (options[best], never);
        }
    }
  return steps;
}

/* No row in a gap has an equal. Inserting a record often shifts an index in every later one. */
static void
pair_gap (Aligner *aligner, const gint64 start[2], const gint64 end[2])
{
  gint64 counts[] = { end[0] - start[0], end[1] - start[1] }, width = aligner->input->width;
  gint64 lowest = MIN (0, counts[1] - counts[0]) - BAND,
         band = ABS (counts[1] - counts[0]) + 2L * BAND + 1;

  if (MIN (counts[0], counts[1]) == 0 || width < SHORTEST_TELLING_ROW ||
      (counts[0] + counts[1]) * width > MOST_GAP_BYTES || counts[0] * band > MOST_CELLS ||
      counts[0] * band * width > aligner->bytes_left)
    {
      wg_runs_append (aligner->runs, (WgRun){ { start[0], start[1] }, MIN (counts[0], counts[1]) },
                      0);
      return;
    }
  aligner->bytes_left -= counts[0] * band * width;

  g_autofree guint8 *before = copy_rows (aligner, 0, start[0], counts[0]),
                    *after = copy_rows (aligner, 1, start[1], counts[1]);
  g_autofree guint8 *steps =
      choose_steps ((guint8 *[]){ before, after }, counts, width, lowest, band);
  for (gint64 old = 0, new = 0; old < counts[0] && new < counts[1];)
    {
      Step step = steps[old * band + new - old - lowest];

      wg_runs_append (aligner->runs,
                      (WgRun){ { start[0] + old, start[1] + new }, step == STEP_PAIR }, 0);
      old += step != STEP_INSERT;
      new += step != STEP_REMOVE;
    }
}

static GArray *
match_middle (Aligner *aligner, gint64 first, const gint64 counts[2])
{
  g_autofree guint32 *before = hash_rows (aligner, 0, first, counts[0]),
                     *after = hash_rows (aligner, 1, first, counts[1]);

  return wg_match_sequences ((guint32 *[]){ before, after }, counts);
}

GArray *
wg_align_rows (const WgAlignInput *input, gboolean *is_aligned, GError **error)
{
  g_return_val_if_fail (input != NULL && is_aligned != NULL, NULL);

  g_autoptr (GArray) runs = g_array_new (FALSE, FALSE, sizeof (WgRun));
  Aligner aligner = { input, runs, MOST_COMPARED_BYTES };
  gint64 shorter = MIN (input->counts[0], input->counts[1]), head = 0, tail = 0;

  while (head < shorter && are_equal (&aligner, head, head))
    head++;
  while (head + tail < shorter &&
         are_equal (&aligner, input->counts[0] - 1 - tail, input->counts[1] - 1 - tail))
    tail++;

  gint64 counts[] = { input->counts[0] - head - tail, input->counts[1] - head - tail },
         done[] = { head, head };
  *is_aligned = head + tail == shorter || MAX (counts[0], counts[1]) <= WG_MAX_ALIGNED_ROWS;
  g_autoptr (GArray) matches = *is_aligned && head + tail < shorter
                                   ? match_middle (&aligner, head, counts)
                                   : g_array_new (FALSE, FALSE, sizeof (WgRun));
  g_array_append_vals (matches, &(WgRun){ { counts[0], counts[1] }, tail }, 1);
  wg_runs_append (runs, (WgRun){ { 0, 0 }, head }, 0);
  for (guint i = 0; i < matches->len && aligner.error == NULL; i++)
    {
      WgRun run = g_array_index (matches, WgRun, i);

      run.start[0] += head;
      run.start[1] += head;
      pair_gap (&aligner, done, run.start);
      wg_runs_append (runs, run, 0);
      done[0] = run.start[0] + run.count;
      done[1] = run.start[1] + run.count;
    }
  if (aligner.error == NULL)
    return g_steal_pointer (&runs);
  g_propagate_error (error, aligner.error);
  return NULL;
}
