/* The sparks that draw bolts of lightning. */
#include "sim/wg-spark-pass.h"

/* A bolt's extent along an axis is a length whose lowest bit is also its direction. */
static inline int
get_direction (int extent)
{
  return extent & 1 ? -1 : 1;
}

static void
draw_bolt (const WgSparkPass *p, const WgSlot *s, int across, int down, int end_heat)
{
  int x = s->x, y = s->y, heat = s->heat;

  if (2 * down >= across ? down & 1 : across & 1)
    {
      x += get_direction (across) * across;
      y += get_direction (down) * down;
      across ^= 1;
      down ^= 1;
      heat = end_heat;
      end_heat = s->heat;
    }

  int length = MAX (across, down), other = MIN (across, down), n_draws = length | 1;
  int total = 0, wander = 0;
  guint8 wiggles[256] = { 0 };

  for (int i = 0; i < n_draws; i++)
    total += wiggles[i] = draw (p);

  int correction = (64 * get_direction (other) * other - total) / n_draws;
  int fade = (end_heat - heat) * (1 << 23) / n_draws;
  for (int i = 0; i < length; i++)
    {
      wander += wiggles[i] + correction;

      int along = i * get_direction (length), aside = wander >> 6;
      put (p, wrap_x (p, x + (across >= down ? along : aside)),
           wrap_y (p, y + (across >= down ? aside : along)), ((heat << 23) + (i + 1) * fade) >> 23);
    }
}

static void
flash (const WgSparkPass *p, WgSlot *s, int end_heat)
{
  if (s->heat == 0)
    return;
  if (s->c > 0)
    {
      s->c--;
      draw_bolt (p, s, s->a, s->b, end_heat);
    }
  else if (draw (p) >= s->d)
    s->c = (draw (p) + 1) & 5;
}

static int
get_ray_extent (const WgSparkPass *p, const WgSlot *s, int angle)
{
  int reach = scale (sine (p, angle), s->c) - (s->c >> 1);

  return reach > 0 ? reach & 254 : -reach | 1;
}

void
wg_spark_run_lightning (const WgSparkPass *p, WgSlot *s)
{
  if (s->type != WG_SPARK_SPHERE_LIGHTNING)
    flash (p, s, s->type == WG_SPARK_RAMP_LIGHTNING ? s->heat >> 3 : s->heat);
  else if (draw (p) >= s->d)
    {
      int angle = draw (p);

      draw_bolt (p, s, get_ray_extent (p, s, angle), get_ray_extent (p, s, angle + 64),
                 s->heat >> 2);
    }
}
