/* A tint: the mean colours of the two pictures look different. Upscalers drift by a few levels, and
 * how much of that shows depends on the colour, so the measure is perceptual. */
#include "image/wg-colour-difference.h"
#include "packs/findings/wg-find.h"

#include <glib/gi18n.h>
#include <math.h>

/* This is in CIEDE2000. */
#define LEAST_VISIBLE 2.0

typedef struct
{
  double before[3], shift[3];
  double clipped[3][2]; /* the shares that are nearly white, and nearly black */
  double flat;          /* the share that is of one colour */
} Means;

/* Returns FALSE if nothing is visible. */
static gboolean
measure_means (const WgThumbnails *small, Means *means)
{
  const WgColour *a = small->original->colours, *b = small->other->colours;
  gsize n_cells = wg_image_count_texels (small->original);
  int before[3] = { 0 }, shift[3] = { 0 }, clipped[3][2] = { 0 }, weight = 0, flat = 0;

  for (gsize at = 0; at < n_cells; at++)
    {
      int share = WG_ALPHA (a[at]);

      for (int i = 0; i < 3; i++)
        {
          clipped[i][TRUE] += share * (wg_channel (a[at], i) < 10);
          clipped[i][FALSE] += share * (wg_channel (a[at], i) > 245);
          before[i] += share * wg_channel (a[at], i);
          shift[i] += share * (wg_channel (b[at], i) - wg_channel (a[at], i));
        }
      flat += share * (a[at] == a[(at + 1) % n_cells]);
      weight += share;
    }

  double total = MAX (weight, 1);
  *means = (Means){ .flat = flat / total };
  for (int i = 0; i < 3; i++)
    {
      means->before[i] = before[i] / total;
      means->shift[i] = shift[i] / total;
      means->clipped[i][TRUE] = clipped[i][TRUE] / total;
      means->clipped[i][FALSE] = clipped[i][FALSE] / total;
    }
  return weight > 0;
}

/* Returns the difference of the mean colours, or 0 if compression or clipping explains it. */
static double
measure_tint (const WgThumbnails *small, Means *means)
{
  /* Rounding to 5, 6 and 5 bits can do this much to a flat colour. */
  static const double rounding[3] = { 4.5, 2.5, 4.5 };
  gboolean is_excused = TRUE;
  double after[3];

  if (!measure_means (small, means))
    return 0;
  for (int i = 0; i < 3; i++)
    {
      /* Noise and sharpening can only brighten what is black, and only darken what is white. */
      double excuse = rounding[i] * means->flat + 3 * means->clipped[i][means->shift[i] > 0];

      is_excused &= fabs (means->shift[i]) <= excuse;
      after[i] = means->before[i] + means->shift[i];
    }
  return is_excused ? 0 : wg_colour_difference (means->before, after);
}

static gboolean
is_tinted_with_edge (const WgPair *pair)
{
  g_auto (WgThumbnails) whole = wg_thumbnails_make_with_edge (pair);
  Means means;

  return measure_tint (&whole, &means) >= LEAST_VISIBLE;
}

void
wg_find_colour (const WgPair *pair, const WgThumbnails *small)
{
  g_return_if_fail (pair != NULL && small != NULL);

  /* Where all is edge, a fault of the edge is the cause. */
  gboolean has_edge_fault = wg_findings_find (pair->findings, WG_FINDING_MASK) != NULL ||
                            wg_findings_find (pair->findings, WG_FINDING_FRINGE) != NULL;
  Means means;
  double difference = measure_tint (small, &means);

  if ((small->is_all_edge && has_edge_fault) || difference < LEAST_VISIBLE ||
      (pair->has_transparency && !is_tinted_with_edge (pair)))
    return;

  double largest = MAX (fabs (means.shift[0]), MAX (fabs (means.shift[1]), fabs (means.shift[2])));
  WgFinding *finding = wg_findings_add (
      pair->findings, WG_FINDING_COLOUR,
      _ ("Match its colours to the original’s, and check that no program applied gamma or a colour "
         "profile."),
      _ ("The colours are visibly shifted (ΔE %.1f), on average by %+.0f in red, %+.0f in green "
         "and %+.0f in blue."),
      difference, round (means.shift[0]) + 0.0, round (means.shift[1]) + 0.0,
      round (means.shift[2]) + 0.0);
  if (pair->want_overlays)
    finding->overlay = wg_thumbnails_mark_differences (small, (int) ceil (largest / 2));
}
