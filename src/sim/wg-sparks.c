#include "sim/wg-sparks.h"

#include "sim/wg-spark-pass.h"

#include <stdlib.h>

static inline int
as_signed (int byte)
{
  return ((byte & 255) ^ 128) - 128;
}

/* A speed is the chance, in 128, of moving one pixel. Without a move the coordinate is not wrapped.
 */
static inline void
creep (const WgSparkPass *p, guint8 *coordinate, int speed, int size)
{
  int chance = as_signed (speed);
  int moved = (*coordinate + (chance < 0 ? -1 : 1)) & (size - 1);

  *coordinate = (draw (p) & 127) < abs (chance) ? moved : *coordinate;
}

static inline void
move (const WgSparkPass *p, WgSlot *s, int x_speed, int y_speed)
{
  creep (p, &s->x, x_speed, p->width);
  creep (p, &s->y, y_speed, p->height);
}

static inline int
swing_x (const WgSparkPass *p, const WgSlot *s, int angle, int size)
{
  return wrap_x (p, s->x + scale (sine (p, angle), size));
}

static inline int
swing_y (const WgSparkPass *p, const WgSlot *s, int angle, int size)
{
  return wrap_y (p, s->y + scale (sine (p, angle), size));
}

static inline int
glow (const WgSparkPass *p, int base, int angle)
{
  return MIN (base + sine (p, angle + 64), 255);
}

/* Returns FALSE if the type is not one that draws. */
static inline gboolean
run_drawing (const WgSparkPass *p, WgSlot *s)
{
  switch (s->type)
    {
    case WG_SPARK_BURN:
      put (p, s->x, s->y, draw (p));
      break;
    case WG_SPARK_SPARKLE:
      {
        int x = wrap_x (p, s->x + scale (draw (p), s->a));

        put (p, x, wrap_y (p, s->y + scale (draw (p), s->b)), s->heat);
        break;
      }
    case WG_SPARK_PULSE:
      put (p, s->x, s->y, s->heat);
      s->heat += s->d;
      break;
    case WG_SPARK_SIGNAL:
      if (s->heat > s->c)
        put (p, s->x, s->y, s->heat);
      s->heat += s->d;
      if (s->heat < s->d)
        s->heat = draw (p);
      break;
    case WG_SPARK_CYLINDER:
    case WG_SPARK_CYLINDER_3D:
      if (s->type == WG_SPARK_CYLINDER || s->a < 64 || s->a >= 192)
        put (p, swing_x (p, s, s->a, s->b), s->y, glow (p, s->heat, s->a));
      s->a += s->d;
      break;
    case WG_SPARK_JUGGLERS:
      put (p, s->x, swing_y (p, s, s->a, s->b), glow (p, s->heat, s->a));
      s->a += s->d;
      break;
    case WG_SPARK_LISSAJOUS:
      put (p, swing_x (p, s, s->a, s->heat), swing_y (p, s, s->b, s->heat), glow (p, 32, s->a));
      s->a += s->c;
      s->b += s->d;
      break;
    case WG_SPARK_LISSAJOUS_X:
      put (p, swing_x (p, s, s->a, s->heat), s->y, glow (p, 32, s->a));
      s->a += s->c;
      break;
    case WG_SPARK_LISSAJOUS_Y:
      put (p, s->x, swing_y (p, s, s->b, s->heat), glow (p, 32, s->b));
      s->b += s->d;
      break;
    case WG_SPARK_STARS:
      put (p, s->x, s->y, s->b);
      break;
    case WG_SPARK_LINE_LIGHTNING ... WG_SPARK_SPHERE_LIGHTNING:
      wg_spark_run_lightning (p, s);
      break;
    default:
      return FALSE;
    }
  return TRUE;
}

/* Returns whether the particle lives on. */
static inline gboolean
age_particle (WgSlot *s)
{
  switch (s->type)
    {
    case WG_SPARK_BLAZE_PARTICLE:
      return (s->heat -= 5) <= 250;
    case WG_SPARK_EMIT_PARTICLE:
      return (s->heat -= s->d) > s->d;
    case WG_SPARK_CONE_PARTICLE:
      return --s->c != 0;
    case WG_SPARK_ORGANIC_PARTICLE:
      return (s->c -= 3) >= 191;
    case WG_SPARK_RANDOM_CLOUD_PARTICLE:
    case WG_SPARK_CLOUD_PARTICLE:
      return (s->c += 4) <= 249;
    case WG_SPARK_FADING_PARTICLE:
      return (s->heat -= s->c) <= 249;
    case WG_SPARK_FOUNTAIN_PARTICLE:
      return (s->heat -= s->d) >= 51;
    default:
      return --s->c != 255;
    }
}

static inline void
run_particle (const WgSparkPass *p, WgSlot *s)
{
  int angle;

  put (p, s->x, s->y,
       s->type >= WG_SPARK_ORGANIC_PARTICLE && s->type <= WG_SPARK_CLOUD_PARTICLE ? s->c : s->heat);
  switch (s->type)
    {
    case WG_SPARK_CONE_PARTICLE:
      move (p, s, s->a, s->b);
      if (as_signed (s->b) < 122)
        s->b += 3;
      break;
    case WG_SPARK_ORGANIC_PARTICLE:
    case WG_SPARK_RANDOM_CLOUD_PARTICLE:
      creep (p, &s->x, s->a, p->width);
      s->y = wrap_y (p, s->y - 2);
      break;
    case WG_SPARK_WHEEL_PARTICLE:
      move (p, s, sine (p, s->b + 64) - 128, sine (p, s->b) - 128);
      angle = 256 * s->b + s->a + 16 * s->d;
      s->a = angle;
      s->b = angle >> 8;
      break;
    case WG_SPARK_SPRINKLER_PARTICLE:
      move (p, s, sine (p, s->a + 64) - 128, s->b);
      s->a += s->d;
      break;
    case WG_SPARK_FOUNTAIN_PARTICLE:
      move (p, s, s->a, s->b);
      if (p->sim->phase & 1 && as_signed (s->b) < 124)
        s->b += 3;
      break;
    case WG_SPARK_GAMETE_PARTICLE:
      s->a += 7;
      angle = s->d + MIN (s->a & 127, 127 - (s->a & 127));
      move (p, s, sine (p, angle) - 127, sine (p, angle + 64) - 127);
      break;
    default:
      move (p, s, s->a, s->b);
      break;
    }
}

void
wg_sparks_run (WgSim *sim, WgRandom *random)
{
  g_return_if_fail (sim != NULL && random != NULL);

  const WgSparkPass pass = {
    sim, random, sim->rules->generator, wg_sine_table (), sim->pixels, sim->width, sim->height
  };

  /* A child runs in the pass that made it, and the spark that fills a dead one's slot misses it. */
  for (int i = 0; i < sim->n_live; i++)
    {
      WgSlot *spark = &sim->slots[i];

      if (sim->tags[i] & WG_TAG_OFF || spark->type == WG_FIRST_PARTICLE ||
          spark->type > WG_SPARK_GAMETE_PARTICLE)
        continue;
      if (spark->type < WG_FIRST_PARTICLE)
        {
          if (!run_drawing (&pass, spark))
            wg_spark_run_emitter (&pass, spark);
        }
      else if (age_particle (spark))
        run_particle (&pass, spark);
      else
        wg_sim_remove_slot (sim, i);
    }
}
