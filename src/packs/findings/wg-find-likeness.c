/* Faults of the picture as a whole: another picture, a flip, a mip that does not belong. */
#include "image/wg-metrics.h"
#include "packs/findings/wg-find.h"

#include <glib/gi18n.h>
#include <math.h>

#define THUMBNAIL_SIDE 64
#define MIP_THUMBNAIL_SIDE 16
/* A cell that is less visible than this has too few texels for its colour to mean much. */
#define LEAST_ALPHA 48
/* A shape with fewer texels than this away from its edge is all edge. */
#define LEAST_INSIDE 32
/* In a smaller thumbnail, the border is much of the picture. */
#define LEAST_BORDERED_SIDE 16
#define LEAST_LIKENESS 0.7
/* Variance, in levels squared, that compression alone can add or remove. */
#define QUIET 3.0

/* Running sums for the correlation of two series of colours. */
typedef struct
{
  gint64 count, a[3], b[3], aa, bb, ab;
} Sums;

/* Adds the thumbnails' colours or, given a `distance`, the steps to the cells that far on. Those
 * steps tell apart two pictures with the same broad layout. A thumbnail is small enough for int. */
WG_VECTORISED static void
sums_add (Sums *sums, const WgThumbnails *small, int distance)
{
  const WgColour *a = small->original->colours, *b = small->other->colours;
  const WgColour origin = distance > 0 ? ~0U : 0;
  const int n_cells = (int) wg_image_count_texels (small->original) - distance;

  for (int shift = 0; shift < 24; shift += 8)
    {
      int count = 0, sum_a = 0, sum_b = 0, aa = 0, bb = 0, ab = 0;

      for (int at = 0; at < n_cells; at++)
        {
          WgColour faintest = MIN (MIN (a[at], b[at]), MIN (a[at + distance], b[at + distance]));
          int counts = WG_ALPHA (faintest) >= LEAST_ALPHA;
          int first =
              ((a[at + distance] >> shift & 255) - ((a[at] & origin) >> shift & 255)) & -counts;
          int second =
              ((b[at + distance] >> shift & 255) - ((b[at] & origin) >> shift & 255)) & -counts;

          count += counts;
          sum_a += first;
          sum_b += second;
          aa += first * first;
          bb += second * second;
          ab += first * second;
        }
      sums->count += shift == 0 ? count : 0;
      sums->a[shift / 8] += sum_a;
      sums->b[shift / 8] += sum_b;
      sums->aa += aa;
      sums->bb += bb;
      sums->ab += ab;
    }
}

/* Near 1 if B varies as A does, and near 0 if it does not, or is blank. A flat A has no pattern to
 * keep, so B may add detail to it, up to a point. */
static double
sums_get_likeness (const Sums *sums, double quiet)
{
  double count = MAX (sums->count, 1), aa = sums->aa, bb = sums->bb, ab = sums->ab;

  for (int i = 0; i < 3; i++)
    {
      aa -= (double) sums->a[i] * sums->a[i] / count;
      bb -= (double) sums->b[i] * sums->b[i] / count;
      ab -= (double) sums->a[i] * sums->b[i] / count;
    }

  double spread_a = sqrt (MAX (aa, 0) / (3 * count)), spread_b = sqrt (MAX (bb, 0) / (3 * count));
  if (spread_b > 3 * spread_a + 12)
    return 0;
  /* Some of B's variance may be added detail. */
  spread_b = sqrt (MAX (0, spread_b * spread_b - 3 * quiet));
  return (ab / (3 * count) + quiet) / (spread_a * MAX (0.85 * spread_a, spread_b) + quiet);
}

static int
shrink_side (int side, int most, int least)
{
  return side >= 2 * least ? MIN (side / 2, most) : side;
}

/* Returns a copy that is opaque where both are visible, and otherwise transparent. */
WG_VECTORISED static WgImage *
hide_where_hidden (const WgImage *image, const WgImage *mask)
{
  WgImage *result = wg_image_new_rgba (image->width, image->height);
  gsize n_texels = wg_image_count_texels (image);

  for (gsize i = 0; i < n_texels; i++)
    result->colours[i] =
        wg_is_visible (image->colours[i] & mask->colours[i]) ? image->colours[i] | WG_OPAQUE : 0;
  return result;
}

/* Hides each texel that has a hidden one among the 3 × 3 around it. The picture wraps round. */
WG_VECTORISED static WgImage *
erode (const WgImage *image)
{
  const gsize width = image->width, height = image->height;
  WgImage *result = wg_image_new_rgba (image->width, image->height);
  g_autofree WgColour *columns = g_new0 (WgColour, width + 2);

  for (gsize y = 0; y < height; y++)
    {
      const WgColour *row = image->colours + y * width,
                     *above = image->colours + (y + height - 1) % height * width,
                     *below = image->colours + (y + 1) % height * width;

      for (gsize x = 0; x < width; x++)
        columns[x + 1] = above[x] & row[x] & below[x];
      columns[0] = columns[width];
      columns[width + 1] = columns[1];
      for (gsize x = 0; x < width; x++)
        result->colours[y * width + x] =
            wg_is_visible (columns[x] & columns[x + 1] & columns[x + 2]) ? row[x] : 0;
    }
  return result;
}

WG_VECTORISED static gsize
count_visible (const WgImage *image)
{
  gsize n_texels = wg_image_count_texels (image);
  guint count = 0;

  for (gsize i = 0; i < n_texels; i++)
    count += wg_is_visible (image->colours[i]);
  return count;
}

static WgThumbnails
shrink_pair (const WgPair *pair, WgImage *original, WgImage *other, gboolean is_all_edge)
{
  int width = shrink_side (pair->original->width, THUMBNAIL_SIDE, 8),
      height = shrink_side (pair->original->height, THUMBNAIL_SIDE, 8);

  return (WgThumbnails){ wg_resample (original, width, height), wg_resample (other, width, height),
                         is_all_edge };
}

WgThumbnails
wg_thumbnails_make_with_edge (const WgPair *pair)
{
  g_return_val_if_fail (pair != NULL, (WgThumbnails){ NULL });

  g_autoptr (WgImage) original = hide_where_hidden (pair->original, pair->other),
                      other = hide_where_hidden (pair->other, original);

  return shrink_pair (pair, original, other, TRUE);
}

WgThumbnails
wg_thumbnails_make (const WgPair *pair)
{
  g_return_val_if_fail (pair != NULL, (WgThumbnails){ NULL });

  if (!pair->has_transparency)
    return shrink_pair (pair, pair->original, pair->other, FALSE);

  g_autoptr (WgImage) shared = hide_where_hidden (pair->original, pair->other),
                      inside = erode (shared);
  if (count_visible (inside) < MAX (LEAST_INSIDE, count_visible (shared) / 8))
    return wg_thumbnails_make_with_edge (pair);

  g_autoptr (WgImage) other = hide_where_hidden (pair->other, inside);
  return shrink_pair (pair, inside, other, FALSE);
}

void
wg_thumbnails_clear (WgThumbnails *small)
{
  g_return_if_fail (small != NULL);

  g_clear_pointer (&small->original, wg_image_unref);
  g_clear_pointer (&small->other, wg_image_unref);
}

WgImage *
wg_thumbnails_mark_differences (const WgThumbnails *small, int least)
{
  enum
  {
    CELL = 4
  };
  int width = small->original->width;
  WgImage *overlay = wg_overlay_new (width * CELL, small->original->height * CELL);

  for (int y = 0; y < overlay->height; y++)
    for (int x = (CELL - y % CELL) % CELL; x < overlay->width; x += CELL)
      {
        gsize cell = (gsize) (y / CELL) * width + x / CELL;

        for (int i = 0; i < 4; i++)
          if (ABS (wg_channel (small->original->colours[cell], i) -
                   wg_channel (small->other->colours[cell], i)) >= least)
            overlay->indices[(gsize) y * overlay->width + x] = WG_MARK_FAULT;
      }
  return overlay;
}

/* The mean squared difference, with `b` mirrored: bit 0 of `flip` sideways, bit 1 upside down. */
WG_VECTORISED static double
measure_flipped (const WgImage *a, const WgImage *b, int flip, guint least_alpha)
{
  const int width = a->width;
  WgColour mirrored[THUMBNAIL_SIDE];
  int sum = 0, count = 0;

  for (int y = 0; y < a->height; y++)
    {
      const WgColour *first = a->colours + (gsize) y * width;
      const WgColour *second = b->colours + (gsize) (flip & 2 ? a->height - 1 - y : y) * width;

      if (flip & 1)
        {
          for (int x = 0; x < width; x++)
            mirrored[x] = second[width - 1 - x];
          second = mirrored;
        }
      for (int x = 0; x < width; x++)
        {
          int counts = WG_ALPHA (MIN (first[x], second[x])) >= least_alpha;

#pragma GCC unroll 3
          for (int i = 0; i < 3; i++)
            {
              int difference = (wg_channel (first[x], i) - wg_channel (second[x], i)) & -counts;

              sum += difference * difference;
            }
          count += 3 * counts;
        }
    }
  return (double) sum / MAX (count, 1);
}

/* The flip that fits far better than none, or 0. This also finds a nearly symmetrical picture. */
static int
find_flip (const WgPair *pair, const WgThumbnails *small)
{
  int width = small->original->width, height = small->original->height, best = 0;
  g_autoptr (WgImage) whole_a =
      wg_resample (pair->has_transparency ? pair->original : small->original, width, height);
  g_autoptr (WgImage) whole_b =
      wg_resample (pair->has_transparency ? pair->other : small->other, width, height);
  g_autoptr (WgImage) a = wg_premultiply (whole_a), b = wg_premultiply (whole_b);
  double least = 0.6 * measure_flipped (a, b, 0, 0) - 0.25;

  for (int flip = 1; flip < 4 && least > 0; flip++)
    {
      double error = measure_flipped (a, b, flip, 0);

      if (error < least)
        {
          least = error;
          best = flip;
        }
    }
  /* A mask that has only moved can look flipped, but then the colours fit better as they are. */
  if (best != 0 && pair->has_transparency &&
      measure_flipped (a, b, best, 255) > 2 * measure_flipped (a, b, 0, 255) + QUIET)
    return 0;
  return best;
}

static gboolean
are_alike (const WgThumbnails *small)
{
  Sums colours = { 0 }, steps = { 0 };

  sums_add (&colours, small, 0);
  sums_add (&steps, small, 1);
  sums_add (&steps, small, small->original->width);
  return MIN (sums_get_likeness (&colours, QUIET), sums_get_likeness (&steps, 2 * QUIET)) >=
         LEAST_LIKENESS;
}

static gboolean
are_alike_with_edge (const WgPair *pair)
{
  g_auto (WgThumbnails) whole = wg_thumbnails_make_with_edge (pair);

  return are_alike (&whole);
}

/* A line along the border is a seam, however bright it is. */
static gboolean
are_alike_within_border (const WgThumbnails *small)
{
  const int width = small->original->width, height = small->original->height;

  if (MIN (width, height) < LEAST_BORDERED_SIDE)
    return FALSE;

  g_auto (WgThumbnails) within = { wg_image_copy_to_rgba (small->original),
                                   wg_image_ref (small->other) };
  for (int y = 0; y < height; y++)
    for (int x = 0; x < width; x += y == 0 || y == height - 1 ? 1 : width - 1)
      within.original->colours[y * width + x] = 0;
  return are_alike (&within);
}

gboolean
wg_find_content (const WgPair *pair, const WgThumbnails *small)
{
  const char *const flips[] = { _ ("It is another picture than the original."),
                                _ ("The picture is mirrored left to right."),
                                _ ("The picture is upside down."),
                                _ ("The picture is turned by half a turn.") };
  int flip = find_flip (pair, small);

  if (flip == 0 && (are_alike (small) || are_alike_within_border (small) ||
                    (pair->has_transparency && are_alike_with_edge (pair))))
    return FALSE;
  /* A fringe changes all of a thin shape, but no other picture would have the same mask. */
  if (flip == 0 && small->is_all_edge && wg_has_transparency (pair->original) &&
      wg_masks_agree (pair->original, pair->other))
    return FALSE;

  WgFinding *finding =
      wg_findings_add (pair->findings, WG_FINDING_CONTENT,
                       flip != 0 ? _ ("Flip it back, and check the exporter’s flip option.")
                                 : _ ("Check that the file was made from this texture, and is "
                                      "neither cropped nor shifted."),
                       "%s", flips[flip]);
  if (pair->want_overlays)
    finding->overlay = wg_thumbnails_mark_differences (small, 8);
  return TRUE;
}

/* The share of the picture that is quite transparent in one and quite opaque in the other. */
static double
measure_lost_mask (const WgImage *a, const WgImage *b)
{
  gsize wrong = 0;

  for (gsize i = 0; i < wg_image_count_texels (a); i++)
    wrong += ABS (wg_channel (a->colours[i], 3) - wg_channel (b->colours[i], 3)) > 230;
  return (double) wrong / wg_image_count_texels (a);
}

gboolean
wg_find_unlike_mip (const WgPair *pair, WgImage *base, WgImage *mip, int level)
{
  /* Mips are made with many filters, so only what is left after averaging them again is compared.
   */
  int width = MIN (CLAMP (mip->width / 4, 1, MIP_THUMBNAIL_SIDE), base->width);
  int height = MIN (CLAMP (mip->height / 4, 1, MIP_THUMBNAIL_SIDE), base->height);
  g_auto (WgThumbnails) small = { wg_resample (base, width, height),
                                  wg_resample (mip, width, height) };
  gboolean is_tiny = mip->width * mip->height <= 64;
  Sums sums = { 0 };
  double shift = 0, mean = 0;

  sums_add (&sums, &small, 0);
  for (int i = 0; i < 3; i++)
    {
      shift = MAX (shift, fabs ((double) sums.b[i] - sums.a[i]) / MAX (sums.count, 1));
      mean = MAX (mean, (double) sums.a[i] / MAX (sums.count, 1));
    }

  /* Averaging in linear light brightens a picture of high contrast, and is no fault. */
  double spread = sqrt (MAX (0, (double) sums.aa / MAX (3 * sums.count, 1)));
  double allowed = (is_tiny ? 24 : 8) +
                   (pair->has_transparency ? 0.5 : 0.2) * MIN (mean, MAX (spread, 0.5 * mean));
  /* Each filter spreads a fringe in its own way, so then only the mask can be judged. */
  gboolean has_fringe = wg_findings_find (pair->findings, WG_FINDING_FRINGE) != NULL;
  if ((shift <= allowed || (is_tiny && pair->has_transparency) || has_fringe) &&
      (sums.count < 64 || sums_get_likeness (&sums, 4 * QUIET) >= 0.5 || has_fringe) &&
      (is_tiny || measure_lost_mask (small.original, small.other) < 0.02))
    return FALSE;

  WgFinding *finding = wg_findings_add (
      pair->findings, WG_FINDING_MIPS,
      _ ("Save the file again, and have its mips made anew from level 0."),
      _ ("Mip %d is unlike level 0, so the texture will change with distance."), level);
  finding->mip = level;
  if (pair->want_overlays)
    finding->overlay = wg_thumbnails_mark_differences (&small, 8);
  return TRUE;
}
