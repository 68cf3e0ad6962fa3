/* Faults of the mask and of the colours along its edge. */
#include "image/dds/wg-direct-texture.h"
#include "packs/findings/wg-find.h"

#include <glib/gi18n.h>
#include <math.h>

/* Enlarging rounds a mask's corners, so at its edge only a texel that is nearly all wrong counts.
 */
#define WRONG_AT_EDGE 208
#define WRONG_INSIDE 176
#define CHANGED 96
/* How far a colour must lie outside all those around it to be foreign. */
#define FOREIGN 48

typedef struct
{
  gsize lost, gained; /* texels whose alpha has changed */
  gsize wrong;        /* of those, the ones that rounding cannot explain */
  gsize deep;         /* texels unlike all around them in the original */
  gsize hazy;         /* the same, counting those that are only partly so */
  gsize edges;        /* pairs of neighbours in the original, one visible and one not */
} MaskCounts;

/* What the original has in the 3 × 3 texels around one. */
typedef struct
{
  int n_visible;
  guint8 least[4], most[4]; /* colours of the visible ones; alphas of all */
  guint16 sum[3];
} Surroundings;

/* Of each byte. */
static inline WgFour
pick_least (WgFour a, WgFour b)
{
  typedef guint8 Bytes __attribute__ ((vector_size (sizeof (WgFour))));
  WgFour is_less = (WgFour) ((Bytes) a < (Bytes) b);

  return (a & is_less) | (b & ~is_less);
}

static inline WgColour
reduce_to_least (WgFour four)
{
  four = pick_least (four, __builtin_shufflevector (four, four, 2, 3, 0, 1));
  return pick_least (four, __builtin_shufflevector (four, four, 1, 0, 3, 2))[0];
}

/* A row at a time and without branches, since along an edge none could be foreseen. */
static Surroundings
look_around (const WgImage *image, int x, int y)
{
  const int has_left = x > 0, has_right = x + 1 < image->width;
  const WgFour is_new = { has_left, 1, has_right, 0 };
  WgFour count = { 0 }, red_and_blue = { 0 }, green = { 0 }, least = ~count, inverse_most = ~count;

  for (int row = MAX (y - 1, 0); row <= MIN (y + 1, image->height - 1); row++)
    {
      const WgColour *middle = image->colours + (gsize) row * image->width + x;
      WgFour texels = { middle[-has_left], *middle, middle[has_right], *middle };
      WgFour visible = texels >> 31, hidden = (visible - 1) & ~WG_OPAQUE,
             counted = texels & -(visible & is_new);

      least = pick_least (least, texels | hidden);
      inverse_most = pick_least (inverse_most, ~texels | hidden);
      count += visible & is_new;
      red_and_blue += counted & 0xFF00FF;
      green += WG_GREEN (counted);
    }

  guint32 pair = wg_four_sum (red_and_blue);
  Surroundings around = { wg_four_sum (count), .sum = { pair, wg_four_sum (green), pair >> 16 } };
  memcpy (around.least, &(WgColour){ reduce_to_least (least) }, sizeof around.least);
  memcpy (around.most, &(WgColour){ ~reduce_to_least (inverse_most) }, sizeof around.most);
  return around;
}

WG_VECTORISED static gsize
count_changes (const WgColour *a, const WgColour *b, gsize count)
{
  guint changes = 0;

  for (gsize i = 0; i < count; i++)
    changes += (a[i] ^ b[i]) >> 31;
  return changes;
}

static MaskCounts
count_mask (const WgImage *original, const WgImage *other)
{
  gsize width = original->width, n_texels = wg_image_count_texels (original);
  const WgColour *before = original->colours;
  MaskCounts counts = { .edges = count_changes (before, before + 1, n_texels - 1) +
                                 count_changes (before, before + width, n_texels - width) };

  for (gsize i = 0; i < n_texels; i++)
    {
      int alpha = WG_ALPHA (other->colours[i]), change = alpha - (int) WG_ALPHA (before[i]);

      if (ABS (change) < CHANGED)
        continue;

      Surroundings around = look_around (original, i % width, i / width);
      *(change > 0 ? &counts.lost : &counts.gained) += 1;
      counts.wrong += ABS (change) >= WRONG_AT_EDGE;
      int beyond = MAX (around.least[3] - alpha, alpha - around.most[3]);
      counts.deep += beyond >= WRONG_INSIDE;
      counts.hazy += beyond >= CHANGED;
    }
  return counts;
}

static gboolean
is_mask_fault (const MaskCounts *counts, gsize n_texels)
{
  /* Moving a mask by one texel makes about one texel wrong for every two edges. */
  return counts->deep > n_texels / 4096 || counts->hazy > n_texels / 8 ||
         counts->wrong * 6 > counts->edges;
}

gboolean
wg_masks_agree (const WgImage *original, const WgImage *other)
{
  MaskCounts counts = count_mask (original, other);

  return !is_mask_fault (&counts, wg_image_count_texels (original));
}

WgImage *
wg_mask_difference (const WgImage *original, const WgImage *other)
{
  g_return_val_if_fail (original != NULL, NULL);

  WgImage *overlay = wg_overlay_new (original->width, original->height);

  for (gsize i = 0; i < wg_image_count_texels (original); i++)
    {
      int change = (int) WG_ALPHA (other->colours[i]) - (int) WG_ALPHA (original->colours[i]);

      if (ABS (change) >= CHANGED)
        overlay->indices[i] = change > 0 ? WG_MARK_FAULT : WG_MARK_GAINED;
    }
  return overlay;
}

void
wg_find_mask (const WgPair *pair)
{
  g_return_if_fail (pair != NULL);

  MaskCounts counts = count_mask (pair->original, pair->other);
  WgFinding *finding;

  if (!is_mask_fault (&counts, wg_image_count_texels (pair->original)) ||
      (pair->wants_alpha && wg_has_transparency (pair->other)))
    return;
  if (counts.gained == 0)
    finding = wg_findings_add (
        pair->findings, WG_FINDING_MASK,
        _ ("Keep the alpha channel when enlarging, and save as DXT5 or as DXT1 with one-bit "
           "alpha."),
        ngettext ("The mask is lost: %zu texel that was transparent is opaque.",
                  "The mask is lost: %zu texels that were transparent are opaque.", counts.lost),
        counts.lost);
  else if (counts.lost == 0)
    finding = wg_findings_add (
        pair->findings, WG_FINDING_MASK,
        _ ("Make the alpha channel opaque wherever the original is."),
        ngettext ("There is new transparency: %zu texel that was opaque shows through.",
                  "There is new transparency: %zu texels that were opaque show through.",
                  counts.gained),
        counts.gained);
  else
    finding =
        wg_findings_add (pair->findings, WG_FINDING_MASK,
                         _ ("Enlarge the original’s own mask, and use that as the alpha channel."),
                         _ ("The mask has moved. Texels that became opaque: %zu. Texels that "
                            "became transparent: %zu."),
                         counts.lost, counts.gained);
  if (pair->want_overlays)
    finding->overlay = wg_mask_difference (pair->original, pair->other);
}

/* Sums over the texels of the fine picture that lie along its mask's edge. */
typedef struct
{
  int width, height;          /* of that picture */
  gsize count[2], foreign[2]; /* for hidden texels and visible ones */
  double seen[3];             /* visible ones: their colours, */
  double nearest[3];          /* the original's at the same places, */
  double around[3];           /* and the original's means around those */
  WgImage *overlay;
  /* For each column, of the last two rows asked about: many fine texels share one of the original.
   */
  Surroundings *known;
  int *known_rows; /* counted from 1 */
} Rim;

static void
add_rim_texel (Rim *rim, const WgImage *original, int x, int y, WgColour colour)
{
  int column = x * original->width / rim->width, row = y * original->height / rim->height;
  WgColour nearest = original->colours[(gsize) row * original->width + column];
  gboolean visible = wg_is_visible (colour);

  /* DXT1 has no choice but black under its mask, and the game has the same under index 0. */
  if (!visible && (colour & ~WG_OPAQUE) == 0)
    {
      rim->count[FALSE]++;
      return;
    }

  int slot = 2 * column + row % 2, excess = 0;
  if (rim->known_rows[slot] != row + 1)
    rim->known[slot] = look_around (original, column, row);
  rim->known_rows[slot] = row + 1;

  Surroundings around = rim->known[slot];
  if (around.n_visible == 0)
    return;

  /* Under the mask, a darker shade of the colours around is not foreign. */
  int brightness = visible ? 255 : 0;
  for (int i = 0; i < 3 && !visible; i++)
    brightness = CLAMP (255 * wg_channel (colour, i) / MAX (around.most[i], 1), brightness, 255);
  for (int i = 0; i < 3; i++)
    {
      int value = wg_channel (colour, i);
      double mean = (double) around.sum[i] / around.n_visible;

      excess =
          MAX (excess, MAX (value - around.most[i], around.least[i] * brightness / 255 - value));
      if (!visible)
        continue;
      rim->seen[i] += value;
      rim->nearest[i] += wg_is_visible (nearest) ? wg_channel (nearest, i) : mean;
      rim->around[i] += mean;
    }
  rim->count[visible]++;
  rim->foreign[visible] += excess > FOREIGN;
  if (rim->overlay != NULL && excess > (visible ? 4 : FOREIGN))
    rim->overlay->indices[(gsize) row * original->width + column] = WG_MARK_FAULT;
}

static void
walk_row (Rim *rim, const WgImage *original, int y, const WgColour *row)
{
  enum
  {
    RUN = 32
  };

  for (int left = 0; left < rim->width; left += RUN)
    {
      const WgColour *run = row + left, *below = y + 1 < rim->height ? run + rim->width : run;
      int length = MIN (RUN, rim->width - 1 - left);
      WgColour changes = 0;

      for (int i = 0; i < length; i++)
        changes |= (run[i] ^ run[i + 1]) | (run[i] ^ below[i]);
      for (int i = 0; wg_is_visible (changes) && i < length; i++)
        {
          gboolean beside = wg_is_visible (run[i] ^ run[i + 1]);

          if (!beside && !wg_is_visible (run[i] ^ below[i]))
            continue;
          add_rim_texel (rim, original, left + i, y, run[i]);
          add_rim_texel (rim, original, left + i + beside, y + !beside,
                         beside ? run[i + 1] : below[i]);
        }
    }
}

/* Averaging would make a thin rim fainter, so the rows of a large file are read from it again. */
static void
walk_rim (Rim *rim, const WgPair *pair)
{
  const int band_height = 2 * WG_BLOCK_SIDE;

  rim->width = pair->stored != NULL ? pair->stored->mips[0].width : pair->fine->width;
  rim->height = pair->stored != NULL ? pair->stored->mips[0].height : pair->fine->height;

  g_autoptr (WgImage) band =
      pair->stored != NULL ? wg_image_new_rgba (rim->width, band_height) : NULL;
  /* Some rows of a large picture are enough. The step is odd, to meet every row of the blocks. */
  for (int y = 0; y < rim->height; y += 1 + rim->height / 1024 * 2)
    {
      int top = band != NULL ? y - y % WG_BLOCK_SIDE : 0;

      if (band == NULL ||
          wg_direct_texture_read_rows (pair->stored, 0, top, MIN (band_height, rim->height - top),
                                       band->colours, NULL))
        walk_row (rim, pair->original, y,
                  (band ?: pair->fine)->colours + (gsize) (y - top) * rim->width);
    }
}

/* The mean shift of a channel away from the mask, which is a tint and no halo. */
static double
measure_tint (const WgThumbnails *small, int channel)
{
  gint64 sum = 0, count = 0;

  for (gsize at = 0; at < wg_image_count_texels (small->original); at++)
    {
      int share = WG_ALPHA (small->original->colours[at]);

      sum += (gint64) share * (wg_channel (small->other->colours[at], channel) -
                               wg_channel (small->original->colours[at], channel));
      count += share;
    }
  return small->is_all_edge ? 0 : (double) sum / MAX (count, 1);
}

/* By how many levels the visible rim is off, or 0 if enlarging could explain that. */
static double
measure_halo (const Rim *rim, const WgThumbnails *small)
{
  double worst = 0, count = rim->count[TRUE];

  for (int i = 0; i < 3; i++)
    {
      double off = (rim->seen[i] - rim->nearest[i]) / count,
             pull = (rim->around[i] - rim->nearest[i]) / count, tint = measure_tint (small, i);
      /* Blurring pulls the rim towards its surroundings, and sharpening pushes it a little away. */
      double allowed = fabs (pull) * (off * pull > 0 ? 1 : 0.25) +
                       (off * tint > 0 ? fabs (tint) : 0) + 0.08 * rim->nearest[i] / count + 3.5;

      if (fabs (off) > allowed)
        worst = MAX (worst, fabs (off));
    }
  return worst;
}

void
wg_find_fringe (const WgPair *pair, const WgThumbnails *small)
{
  g_return_if_fail (pair != NULL);

  g_autoptr (WgImage) overlay =
      pair->want_overlays ? wg_overlay_new (pair->original->width, pair->original->height) : NULL;
  const char *remedy =
      _ ("Export the original with Bleed Colours Under Masks (--bleed), and enlarge that.");
  g_autofree Surroundings *known = g_new0 (Surroundings, 2L * pair->original->width);
  g_autofree int *known_rows = g_new0 (int, 2L * pair->original->width);
  Rim rim = { .overlay = overlay, .known = known, .known_rows = known_rows };
  WgFinding *finding = NULL;

  walk_rim (&rim, pair);
  if (rim.count[TRUE] < 16)
    return;

  /* A mask that is out of place has its edge elsewhere, so only a foreign colour there counts. */
  gboolean is_in_place = wg_findings_find (pair->findings, WG_FINDING_MASK) == NULL;
  double halo = is_in_place ? measure_halo (&rim, small) : 0;
  if (halo > 0)
    finding = wg_findings_add (
        pair->findings, WG_FINDING_FRINGE, remedy,
        _ ("The mask’s edge has a halo: its colour is off by %.0f levels on average."), halo);
  else if (rim.foreign[TRUE] * (is_in_place ? 8 : 2) > rim.count[TRUE])
    finding = wg_findings_add (
        pair->findings, WG_FINDING_FRINGE, remedy,
        _ ("%zu%% of the mask’s edge has a colour that the original has nowhere near."),
        100 * rim.foreign[TRUE] / rim.count[TRUE]);
  else if (is_in_place && rim.foreign[FALSE] * 4 > rim.count[FALSE])
    finding = wg_findings_add (pair->findings, WG_FINDING_FRINGE, remedy,
                               _ ("A foreign colour lies under %zu%% of the mask’s edge, and "
                                  "filtering will bring it out."),
                               100 * rim.foreign[FALSE] / rim.count[FALSE]);
  if (finding != NULL)
    finding->overlay = g_steal_pointer (&overlay);
}
