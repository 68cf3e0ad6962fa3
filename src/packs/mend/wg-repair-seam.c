/* Makes a picture tile. The original, enlarged with wrapping, tiles already, so only the picture's
 * difference from that is made to meet: lines along the border are taken out of it, its detail is
 * blended with that across the border, and a step in brightness is spread over a wide band. */
#include "image/wg-enlarge.h"
#include "packs/mend/wg-repairs.h"

#include <math.h>

/* A line this many levels lighter or darker than the rest is part of the border's mark. */
#define LEAST_MARK 6

/* A place across the seam counts from 0 just after it, and from -1 just before it. */
typedef struct
{
  WgImage *picture;
  gboolean rows;
  int n_lines, length; /* across the seam, and along it */
  int factor;
  int margin;           /* how far in the border has left its mark */
  int reach;            /* the places from -reach up to this are measured */
  WgFloats *difference; /* by place, and then along */
  WgFloats *broad;      /* the same, averaged along the seam */
} Seam;

static gsize
locate (const Seam *seam, int place, int along)
{
  gsize line = (place + seam->n_lines) % seam->n_lines;

  return seam->rows ? line * seam->length + along : (gsize) along * seam->n_lines + line;
}

static WgFloats *
get_line (const Seam *seam, WgFloats *values, int place)
{
  return values + (gsize) (place + seam->reach) * seam->length;
}

static void
measure_line (const Seam *seam, const WgImage *enlarged, int place)
{
  WgFloats *difference = get_line (seam, seam->difference, place),
           *broad = get_line (seam, seam->broad, place), sum = { 0 };
  const int radius = 2 * seam->factor;

  for (int along = 0; along < seam->length; along++)
    {
      gsize at = locate (seam, place, along);

      difference[along] = wg_floats_from_colour (seam->picture->colours[at] | WG_OPAQUE) -
                          wg_floats_from_colour (enlarged->colours[at] | WG_OPAQUE);
    }
  for (int along = -radius; along < seam->length; along++)
    {
      if (along + radius < seam->length)
        sum += difference[along + radius];
      if (along > radius)
        sum -= difference[along - radius - 1];
      if (along >= 0)
        broad[along] =
            sum / (float) (MIN (along + radius, seam->length - 1) - MAX (along - radius, 0) + 1);
    }
}

/* Returns the mean difference in green over the lines of one original texel. */
static float
measure_strip (const Seam *seam, const WgImage *enlarged, gboolean is_after, int strip)
{
  gint64 sum = 0;

  for (int i = strip * seam->factor; i < (strip + 1) * seam->factor; i++)
    for (int along = 0; along < seam->length; along++)
      {
        gsize at = locate (seam, is_after ? i : -1 - i, along);

        sum += (int) WG_GREEN (seam->picture->colours[at]) - (int) WG_GREEN (enlarged->colours[at]);
      }
  return (float) sum / (float) seam->factor / (float) seam->length;
}

/* An upscaler that pads with black darkens several texels, and not only the last. */
static int
measure_margin (const Seam *seam, const WgImage *enlarged)
{
  const int most = seam->n_lines / seam->factor / 20;
  int widest = 1;

  for (int is_after = FALSE; is_after <= TRUE && most > 1; is_after++)
    {
      float inside = measure_strip (seam, enlarged, is_after, most);
      int strip = 0;

      while (strip < most &&
             fabsf (measure_strip (seam, enlarged, is_after, strip) - inside) >= LEAST_MARK)
        strip++;
      widest = MAX (widest, strip);
    }
  return widest * seam->factor;
}

/* Returns the difference on one side, a little way in, where the border no longer disturbs it. */
static WgFloats
measure_level (const Seam *seam, gboolean is_after, int along)
{
  WgFloats sum = { 0 };
  int first = seam->reach / 2;

  for (int i = first; i < seam->reach; i++)
    sum += get_line (seam, seam->broad, is_after ? i : -1 - i)[along];
  return sum / (float) (seam->reach - first);
}

/* This falls smoothly from 1 at the border to 0 at `width`. */
static float
fade (float distance, float width)
{
  return distance < width ? 0.5F + 0.5F * cosf ((float) G_PI * distance / width) : 0;
}

static void
mend_across (const Seam *seam, int along)
{
  const int band = MIN (seam->n_lines / 2, MAX (seam->reach, seam->n_lines / 16));
  const WgFloats levels[2] = { measure_level (seam, FALSE, along),
                               measure_level (seam, TRUE, along) };

  for (int place = -band; place < band; place++)
    {
      gboolean is_after = place >= 0;
      float distance = fabsf ((float) place + 0.5F), factor = (float) seam->factor;
      WgFloats change =
          (levels[!is_after] - levels[is_after]) * 0.5F * fade (distance, (float) band);
      WgColour *texel = &seam->picture->colours[locate (seam, place, along)];

      if (distance < (float) seam->reach)
        {
          WgFloats broad = get_line (seam, seam->broad, place)[along],
                   detail = get_line (seam, seam->difference, place)[along] - broad;
          WgFloats mirrored = get_line (seam, seam->difference, -1 - place)[along] -
                              get_line (seam, seam->broad, -1 - place)[along];

          change +=
              (levels[is_after] - broad) * fade (MAX (0, distance - (float) seam->margin), factor);
          change += (mirrored - detail) * 0.5F * fade (distance - 0.5F, factor);
        }
      *texel = wg_floats_to_colour (wg_floats_from_colour (*texel) + change);
    }
}

void
wg_repair_seam (WgImage *picture, const WgImage *original, gboolean rows)
{
  g_return_if_fail (picture != NULL && original != NULL);

  g_autoptr (WgImage) enlarged = wg_enlarge (original, picture->width, picture->height,
                                             rows ? WG_ENLARGE_WRAP_Y : WG_ENLARGE_WRAP_X);
  Seam seam = { picture, rows, rows ? picture->height : picture->width,
                rows ? picture->width : picture->height };

  seam.factor = seam.n_lines / (rows ? original->height : original->width);
  if (seam.factor == 0 || seam.n_lines < 2)
    return;
  seam.margin = measure_margin (&seam, enlarged);
  seam.reach = MIN (2 * seam.margin + seam.factor, seam.n_lines / 2);

  g_autofree WgFloats *difference = seam.difference =
      g_new0 (WgFloats, 2UL * seam.reach * seam.length);
  g_autofree WgFloats *broad = seam.broad = g_new0 (WgFloats, 2UL * seam.reach * seam.length);
  for (int place = -seam.reach; place < seam.reach; place++)
    measure_line (&seam, enlarged, place);
  for (int along = 0; along < seam.length; along++)
    mend_across (&seam, along);
}
