/* Repairs of the mask and of the colours along its edge. */
#include "image/wg-enlarge.h"
#include "image/wg-resample.h"
#include "packs/mend/wg-repairs.h"

#include <math.h>

/* The middle of every original texel stays this far on its own side of the edge, where 0.5 is all
 * the way. That keeps a lone texel or a thin wire as wide as it was. */
#define MARGIN 0.22F
#define SMOOTHING_ROUNDS 10
/* The edge fades over about this many texels of the enlarged picture. */
#define EDGE_WIDTH 1.5F
/* A chamfer distance counts this for a step sideways, and one more for a diagonal one. */
#define STEP 3

static gboolean
is_cut_out (const WgImage *image)
{
  for (gsize i = 0, count = wg_image_count_texels (image); i < count; i++)
    if (WG_ALPHA (image->colours[i]) % 255 != 0)
      return FALSE;
  return TRUE;
}

/* This is the value of the B-spline through `field` in the middle of a texel. */
static inline float
sample_field (const float *above, const float *row, const float *below, int x, int width)
{
  int left = MAX (x - 1, 0), right = MIN (x + 1, width - 1);

  return (16 * row[x] + 4 * (row[left] + row[right] + above[x] + below[x]) + above[left] +
          above[right] + below[left] + below[right]) /
         36;
}

/* Returns the points of a B-spline that is positive inside the mask. A spline straightens steps but
 * melts what is thin, so the points are pushed outwards wherever a texel would melt. */
static WgFloats *
fit_mask (const WgImage *original)
{
  const int width = original->width, height = original->height;
  gsize n_texels = wg_image_count_texels (original);
  g_autofree float *field = g_new0 (float, n_texels);
  WgFloats *points = g_new (WgFloats, n_texels);
  gboolean has_moved = TRUE;

  for (gsize i = 0; i < n_texels; i++)
    field[i] = wg_is_visible (original->colours[i]) ? 0.5F : -0.5F;
  for (int round = 0; round < SMOOTHING_ROUNDS && has_moved; round++)
    {
      has_moved = FALSE;
      for (gssize y = 0; y < height; y++)
        {
          float *row = field + y * width;
          const float *above = y > 0 ? row - width : row,
                      *below = y + 1 < height ? row + width : row;

          for (int x = 0; x < width; x++)
            {
              float side = row[x] > 0 ? 1 : -1,
                    lack = MARGIN - side * sample_field (above, row, below, x, width);

              if (lack < 0.01F)
                continue;
              row[x] += side * lack * 2;
              has_moved = TRUE;
            }
        }
    }
  for (gsize i = 0; i < n_texels; i++)
    points[i] = (WgFloats){ field[i] };
  return points;
}

static inline void
set_alpha (WgColour *texel, guint alpha)
{
  *texel = (*texel & ~WG_OPAQUE) | WG_RGBA (0, 0, 0, alpha);
}

static void
draw_smooth_mask (WgImage *picture, const WgImage *original)
{
  g_autofree WgFloats *points = fit_mask (original);
  g_autoptr (WgEnlarger) enlarger =
      wg_enlarger_new (points, original->width, original->height, picture->width, picture->height,
                       WG_ENLARGE_B_SPLINE);
  /* Across a straight edge the spline rises by three quarters in one original texel. */
  float factor = MAX ((float) picture->width / (float) original->width,
                      (float) picture->height / (float) original->height);
  float gain = 255 * MAX (factor / 0.75F / EDGE_WIDTH, 0.5F / MARGIN);

  for (int y = 0; y < picture->height; y++)
    {
      const WgFloats *row = wg_enlarger_get_row (enlarger, y);

      for (int x = 0; x < picture->width; x++)
        {
          int alpha = (int) (128 + row[x][0] * gain);

          set_alpha (&picture->colours[(gsize) y * picture->width + x], CLAMP (alpha, 0, 255));
        }
    }
}

void
wg_repair_mask (WgImage *picture, const WgImage *original)
{
  g_return_if_fail (picture != NULL && original != NULL);

  gsize n_texels = wg_image_count_texels (picture);
  gboolean is_smoothed = n_texels > wg_image_count_texels (original) &&
                         wg_has_transparency (original) && is_cut_out (original);
  g_autoptr (WgImage) enlarged = !is_smoothed || wg_has_transparency (picture)
                                     ? wg_enlarge (original, picture->width, picture->height, 0)
                                     : NULL;

  /* What the picture hid may be anything, and some of it is about to show. */
  for (gsize i = 0; enlarged != NULL && i < n_texels; i++)
    {
      if (!wg_is_visible (picture->colours[i]))
        picture->colours[i] = enlarged->colours[i];
      set_alpha (&picture->colours[i], WG_ALPHA (enlarged->colours[i]));
    }
  if (is_smoothed)
    draw_smooth_mask (picture, original);
}

/* Returns each texel's distance from the nearest hidden one. It has a border of one texel. */
static guint16 *
measure_distances (const WgImage *picture)
{
  const gssize width = picture->width, height = picture->height, stride = width + 2;
  gsize size = stride * (height + 2) * sizeof (guint16);
  guint16 *distances = memset (g_malloc (size), 0x7F, size);

  for (gssize way = 1; way >= -1; way -= 2)
    for (gssize y = way > 0 ? 0 : height - 1; y >= 0 && y < height; y += way)
      for (gssize x = way > 0 ? 0 : width - 1; x >= 0 && x < width; x += way)
        {
          guint16 *at = distances + (y + 1) * stride + x + 1;
          const guint16 *behind = at - way * stride;
          int nearest =
              MIN (MIN (at[-way], *behind) + STEP, MIN (behind[-1], behind[1]) + STEP + 1);

          *at = wg_is_visible (picture->colours[y * width + x]) ? MIN (*at, nearest) : 0;
        }
  return distances;
}

/* How the picture differs from the enlarged original away from the edge. */
typedef struct
{
  WgFloats tint;
  float detail; /* about the most that added detail moves a channel */
} Inside;

static Inside
measure_inside (const WgImage *picture,
                const WgImage *enlarged,
                const guint16 *distances,
                float least)
{
  double sums[3] = { 0 }, squares = 0, count = 0;
  Inside inside = { .detail = 8 };

  for (gsize y = 0; y < (gsize) picture->height; y += 3)
    for (gsize x = 0, at = y * picture->width; x < (gsize) picture->width; x++, at++)
      for (int i = 0; i < 3 && (float) distances[(y + 1) * (picture->width + 2) + x + 1] >= least;
           i++)
        {
          int difference =
              wg_channel (picture->colours[at], i) - wg_channel (enlarged->colours[at], i);

          sums[i] += difference;
          squares += difference * difference;
          count += i == 0;
        }
  if (count < 64)
    return inside;
  for (int i = 0; i < 3; i++)
    {
      inside.tint[i] = (float) (sums[i] / count);
      squares -= sums[i] * sums[i] / count;
    }
  inside.detail = MAX (inside.detail, 2 * (float) sqrt (MAX (squares, 0) / (3 * count)));
  return inside;
}

static float
ramp (float value, float from, float to)
{
  return CLAMP ((value - from) / (to - from), 0, 1);
}

/* The enlarged original has the right colours along the edge. The picture's own detail comes back
 * with the distance from there, except where it is too strong to be detail. */
void
wg_repair_fringe (WgImage *picture, const WgImage *original, gboolean keep_detail)
{
  g_return_if_fail (picture != NULL && original != NULL);

  g_autoptr (WgImage) enlarged = wg_enlarge (original, picture->width, picture->height, 0);
  g_autofree guint16 *distances = measure_distances (picture);
  const float unit = STEP * MAX ((float) picture->width / (float) original->width,
                                 (float) picture->height / (float) original->height);
  const float reach = keep_detail ? 2 : 3;
  Inside inside = measure_inside (picture, enlarged, distances, reach * unit);

  for (gsize y = 0; y < (gsize) picture->height; y++)
    for (gsize x = 0, at = y * picture->width; x < (gsize) picture->width; x++, at++)
      {
        /* This is in original texels, from the edge itself. */
        float distance =
            ((float) distances[(y + 1) * (picture->width + 2) + x + 1] - STEP / 2.0F) / unit;

        if (distance >= reach)
          continue;

        WgFloats plain = wg_floats_from_colour (enlarged->colours[at]) + inside.tint;
        WgFloats detail = wg_floats_from_colour (picture->colours[at]) - plain;
        float strength = MAX (fabsf (detail[0]), MAX (fabsf (detail[1]), fabsf (detail[2])));
        float trusted = keep_detail ? ramp (distance, 0.4F, 1) *
                                          ramp (strength, 2 * inside.detail, inside.detail)
                                    : 0;
        guint alpha = WG_ALPHA (picture->colours[at]);

        trusted = MAX (trusted, ramp (distance, reach - 0.5F, reach));
        picture->colours[at] = wg_floats_to_colour (plain + detail * trusted);
        set_alpha (&picture->colours[at], alpha);
      }
}
