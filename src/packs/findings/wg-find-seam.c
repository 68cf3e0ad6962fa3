/* A step where the picture wraps round, which the original does not have. Steps are averaged with
 * their signs over stretches of the border, so that noise and added detail cancel and a line stays.
 */
#include "packs/findings/wg-find.h"

#include <glib/gi18n.h>
#include <math.h>

#define STRETCHES 8
#define LEAST_SEAM 7.0
/* Steps are measured at the start of each part, across the two lines on either side. */
#define LINES_A_PART 4
#define PARTS (WG_SEAM_LINES / LINES_A_PART)

/* The step from one column or row of a picture to another. */
typedef struct
{
  double mean[STRETCHES][3];
  int count[STRETCHES]; /* of the places where both are visible */
  int total;
  double size; /* the mean without signs */
} Step;

/* Lines are counted from the start, or back from the end if negative. */
static Step
measure_step (const WgImage *image, gboolean rows, int line, int n_stretches)
{
  int n_lines = rows ? image->height : image->width, length = rows ? image->width : image->height;
  gsize along = rows ? 1 : image->width, across = rows ? image->width : 1;
  const WgColour *from = image->colours + (line + 2 * n_lines) % n_lines * across;
  const WgColour *to = image->colours + (line + 1 + 2 * n_lines) % n_lines * across;
  Step step = { 0 };
  int size = 0;

  for (int stretch = 0; stretch < n_stretches; stretch++)
    {
      int sums[3] = { 0 }, count = 0, end = (stretch + 1) * length / n_stretches;

      for (int at = stretch * length / n_stretches; at < end; at++)
        {
          WgColour a = from[at * along], b = to[at * along];

          if (!wg_is_visible (a & b))
            continue;
          for (int i = 0; i < 3; i++)
            {
              sums[i] += wg_channel (b, i) - wg_channel (a, i);
              size += ABS (wg_channel (b, i) - wg_channel (a, i));
            }
          count++;
        }
      for (int i = 0; i < 3; i++)
        step.mean[stretch][i] = (double) sums[i] / MAX (count, 1);
      step.count[stretch] = count;
      step.total += count;
    }
  step.size = size / (3.0 * MAX (step.total, 1));
  return step;
}

/* It tiles if the step round the border is of a size with those inside. */
static gboolean
tiles (const WgImage *image, gboolean rows, const Step around[3])
{
  enum
  {
    SAMPLES = 12
  };
  int n_lines = rows ? image->height : image->width, length = rows ? image->width : image->height,
      count = 0;
  double sum = 0;

  for (int i = 0; i < SAMPLES; i++)
    {
      /* The odd offset keeps the samples off any regular pattern. */
      Step step = measure_step (image, rows, (i * n_lines / SAMPLES + i % 3) % (n_lines - 1), 1);

      sum += step.size * step.total;
      count += step.total;
    }

  double inside = MAX (sum / MAX (count, 1), MAX (around[0].size, around[2].size));
  return around[1].total * 8 >= length && around[1].size <= 2 * inside + 2;
}

/* By how many levels a picture's steps at some line exceed what enlarging the original's could
 * give. */
typedef struct
{
  double line;     /* with one sign all along */
  double patchy;   /* with one sign in each stretch */
  double mismatch; /* with any sign, as where edges merely fail to meet */
  double size;     /* the step itself */
} Excess;

/* For one of the three places around the line, in the channel where it is most. */
static void
add_excess (Excess *excess, const Step *step, int place, const Step original[3])
{
  for (int i = 0; i < 3; i++)
    {
      double with_signs = 0, without = 0;

      for (int stretch = 0; stretch < STRETCHES; stretch++)
        {
          double middle = original[1].mean[stretch][i], own = original[place].mean[stretch][i];
          double sides =
              MAX (fabs (original[0].mean[stretch][i]), fabs (original[2].mean[stretch][i]));
          double slack = place == 1 ? 0.45 * MAX (sides, fabs (middle))
                                    : 0.4 * fabs (middle) + 0.15 * fabs (own);
          double value = step->mean[stretch][i],
                 beyond = value - CLAMP (value, MIN (own, 0) - slack, MAX (own, 0) + slack);

          with_signs += step->count[stretch] * beyond;
          without += step->count[stretch] * fabs (beyond);
        }
      excess->line = MAX (excess->line, fabs (with_signs) / MAX (step->total, 1));
      excess->patchy = MAX (excess->patchy, without / MAX (step->total, 1));
    }
}

int
wg_seam_choose_line (int index, int n_lines, int n_fine)
{
  int part = (index + 2) / LINES_A_PART, line = part * n_lines / PARTS;

  return (line * n_fine / n_lines + index - part * LINES_A_PART + 2 * n_fine) % n_fine;
}

/* At the boundary before a part of the original. Its own steps there are left in `original`. */
static Excess
measure_excess (const WgPair *pair, gboolean rows, int part, Step original[3])
{
  const WgImage *lines = pair->seam_lines[rows] ?: pair->fine;
  int n_lines = rows ? pair->original->height : pair->original->width,
      line = part * n_lines / PARTS;
  int n_stretches =
      CLAMP ((rows ? pair->original->width : pair->original->height) / 16, 1, STRETCHES);
  int fine_line = lines != pair->fine ? part * LINES_A_PART
                                      : line * (rows ? lines->height : lines->width) / n_lines;
  Excess excess = { 0 };
  Step fine[3];

  for (int place = 0; place < 3; place++)
    {
      original[place] = measure_step (pair->original, rows, line + place - 2, n_stretches);
      fine[place] = measure_step (lines, rows, fine_line + place - 2, n_stretches);
    }
  for (int place = 0; place < 3; place++)
    if (fine[place].total * 2 >= original[1].total)
      add_excess (&excess, &fine[place], place, original);
  excess.mismatch = fine[1].size - 1.5 * (original[1].size + MAX (fine[0].size, fine[2].size));
  excess.size = MAX (fine[1].size, excess.line);
  return excess;
}

/* The seam's strength in levels, or 0. */
static double
measure_seam (const WgPair *pair, gboolean rows)
{
  int n_lines = rows ? pair->original->height : pair->original->width;
  Step original[3];
  Excess border = measure_excess (pair, rows, 0, original), inside = { 0 };

  if (n_lines < 2 || MAX (border.patchy, border.mismatch) < LEAST_SEAM ||
      !tiles (pair->original, rows, original))
    return 0;

  /* Added detail makes steps too, but inside the picture as much as at its border. */
  for (int part = 1; part < PARTS && n_lines >= 2 * PARTS; part++)
    {
      Excess here = measure_excess (pair, rows, part, original);

      inside = (Excess){ MAX (inside.line, here.line), MAX (inside.patchy, here.patchy),
                         MAX (inside.mismatch, here.mismatch) };
    }
  return border.line >= LEAST_SEAM + inside.line ||
                 border.patchy >= LEAST_SEAM + 2 * inside.patchy ||
                 border.mismatch >= LEAST_SEAM + 2 * inside.mismatch
             ? border.size
             : 0;
}

void
wg_find_seam (const WgPair *pair)
{
  double sideways = measure_seam (pair, FALSE), upright = measure_seam (pair, TRUE);

  if (sideways == 0 && upright == 0)
    return;

  WgFinding *finding = wg_findings_add (
      pair->findings, WG_FINDING_SEAM,
      _ ("Enlarge it in the upscaler’s seamless mode, or tile it 3 × 3 first and keep the middle."),
      upright == 0 ? _ ("The original tiles, but here the left and right edges meet in a step of "
                        "%.0f levels.")
      : sideways == 0
          ? _ ("The original tiles, but here the top and bottom edges meet in a step of %.0f "
               "levels.")
          : _ ("The original tiles, but here all edges meet in a step of up to %.0f levels."),
      MAX (sideways, upright));
  finding->axes[0] = sideways > 0;
  finding->axes[1] = upright > 0;
  if (!pair->want_overlays)
    return;

  /* A dashed line a little way in, which leaves the seam itself to be seen. */
  int width = pair->fine->width, height = pair->fine->height,
      unit = MAX (1, MAX (width, height) / 128);
  finding->overlay = wg_overlay_new (width, height);
  for (int y = 0; y < height; y++)
    for (int x = 0; x < width; x++)
      if ((sideways > 0 && MIN (x, width - 1 - x) / unit == 2 && y / unit % 8 < 5) ||
          (upright > 0 && MIN (y, height - 1 - y) / unit == 2 && x / unit % 8 < 5))
        finding->overlay->indices[(gsize) y * width + x] = WG_MARK_FAULT;
}
