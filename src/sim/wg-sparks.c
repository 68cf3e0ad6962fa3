/* What each type of spark does in a step. The order of the random draws is part of the result, and
 * C leaves the order of operands open, so no expression here makes two. */
#include "sim/wg-fire.h"

#include <stdlib.h>

enum
{
  BURN,
  SPARKLE,
  PULSE,
  SIGNAL,
  BLAZE,
  OZ_HAS_SPOKEN,
  CONE,
  BLAZE_RIGHT,
  BLAZE_LEFT,
  CYLINDER,
  CYLINDER_3D,
  LISSAJOUS,
  JUGGLERS,
  EMIT,
  FOUNTAIN,
  FLOCKS,
  EELS,
  ORGANIC,
  WANDER_ORGANIC,
  RANDOM_CLOUD,
  CUSTOM_CLOUD,
  LOCAL_CLOUD,
  STARS,
  LINE_LIGHTNING,
  RAMP_LIGHTNING,
  SPHERE_LIGHTNING,
  WHEEL,
  GAMETES,
  SPRINKLER,
  LISSAJOUS_X,
  LISSAJOUS_Y,
  BLAZE_PARTICLE = 0x20,
  EMIT_PARTICLE,
  CONE_PARTICLE,
  ORGANIC_PARTICLE,
  RANDOM_CLOUD_PARTICLE,
  CLOUD_PARTICLE,
  EEL_PARTICLE,
  WHEEL_PARTICLE,
  SPRINKLER_PARTICLE,
  FADING_PARTICLE,
  FOUNTAIN_PARTICLE,
  GAMETE_PARTICLE,
};
G_STATIC_ASSERT (STARS == WG_SPARK_STARS);

const char *
wg_spark_type_get_name (guint8 type)
{
  static const char *const names[] = {
    "Burn",
    "Sparkle",
    "Pulse",
    "Signal",
    "Blaze",
    "OzHasSpoken",
    "Cone",
    "BlazeRight",
    "BlazeLeft",
    "Cylinder",
    "Cylinder3D",
    "Lissajous",
    "Jugglers",
    "Emit",
    "Fountain",
    "Flocks",
    "Eels",
    "Organic",
    "WanderOrganic",
    "RandomCloud",
    "CustomCloud",
    "LocalCloud",
    "Stars",
    "LineLightning",
    "RampLightning",
    "SphereLightning",
    "Wheel",
    "Gametes",
    "Sprinkler",
    "LissajousX",
    "LissajousY",
    NULL,
    "BlazeParticle",
    "EmitParticle",
    "ConeParticle",
    "OrganicParticle",
    "RandomCloudParticle",
    "CloudParticle",
    "EelParticle",
    "WheelParticle",
    "SprinklerParticle",
    "FadingParticle",
    "FountainParticle",
    "GameteParticle",
  };

  return type < G_N_ELEMENTS (names) ? names[type] : NULL;
}

typedef struct
{
  WgSim *sim;
  WgRandom *random;
  const guint8 *sine;
  guint8 *pixels;
  int width;
  int height;
} Pass;

static inline int
draw (const Pass *p)
{
  return wg_random_draw (p->random);
}

static inline int
sine (const Pass *p, int angle)
{
  return p->sine[angle & 255];
}

static inline int
wrap_x (const Pass *p, int x)
{
  return x & (p->width - 1);
}

static inline int
wrap_y (const Pass *p, int y)
{
  return y & (p->height - 1);
}

static inline int
scale (int a, int b)
{
  return a * b >> 8;
}

static inline int
as_signed (int byte)
{
  return ((byte & 255) ^ 128) - 128;
}

/* Nothing wraps here; where the engine would store outside the picture, we do not. */
static inline void
put (const Pass *p, int x, int y, int value)
{
  int at = y * p->width + x;

  if (at < p->width * p->height)
    p->pixels[at] = value;
}

/* A speed is the chance, in 128, of moving one pixel. Without a move the coordinate is not wrapped.
 */
static inline void
creep (const Pass *p, guint8 *coordinate, int speed, int size)
{
  int chance = as_signed (speed);
  int moved = (*coordinate + (chance < 0 ? -1 : 1)) & (size - 1);

  *coordinate = (draw (p) & 127) < abs (chance) ? moved : *coordinate;
}

static inline void
move (const Pass *p, WgSlot *s, int x_speed, int y_speed)
{
  creep (p, &s->x, x_speed, p->width);
  creep (p, &s->y, y_speed, p->height);
}

static void
hop (const Pass *p, WgSlot *s)
{
  if (draw (p) & 1)
    s->x = wrap_x (p, s->x + (draw (p) & 15) - 7);
  if (draw (p) & 1)
    s->y = wrap_y (p, s->y + (draw (p) & 15) - 7);
}

static void
drift (const Pass *p, WgSlot *s)
{
  int x = s->x + (draw (p) & 7);
  s->x = wrap_x (p, x - (draw (p) & 7));

  int y = s->y + (draw (p) & 7);
  s->y = wrap_y (p, y - (draw (p) & 7));
}

/* A bolt's extent along an axis is a length whose lowest bit is also its direction. */
static inline int
get_direction (int extent)
{
  return extent & 1 ? -1 : 1;
}

static void
draw_bolt (const Pass *p, const WgSlot *s, int across, int down, int end_heat)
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
flash (const Pass *p, WgSlot *s, int end_heat)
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
get_ray_extent (const Pass *p, const WgSlot *s, int angle)
{
  int reach = scale (sine (p, angle), s->c) - (s->c >> 1);

  return reach > 0 ? reach & 254 : -reach | 1;
}

static inline int
swing_x (const Pass *p, const WgSlot *s, int angle, int size)
{
  return wrap_x (p, s->x + scale (sine (p, angle), size));
}

static inline int
swing_y (const Pass *p, const WgSlot *s, int angle, int size)
{
  return wrap_y (p, s->y + scale (sine (p, angle), size));
}

static inline int
glow (const Pass *p, int base, int angle)
{
  return MIN (base + sine (p, angle + 64), 255);
}

/* Returns FALSE if the type is not one that draws. */
static inline gboolean
run_drawing (const Pass *p, WgSlot *s)
{
  switch (s->type)
    {
    case BURN:
      put (p, s->x, s->y, draw (p));
      break;
    case SPARKLE:
      {
        int x = wrap_x (p, s->x + scale (draw (p), s->a));

        put (p, x, wrap_y (p, s->y + scale (draw (p), s->b)), s->heat);
        break;
      }
    case PULSE:
      put (p, s->x, s->y, s->heat);
      s->heat += s->d;
      break;
    case SIGNAL:
      if (s->heat > s->c)
        put (p, s->x, s->y, s->heat);
      s->heat += s->d;
      if (s->heat < s->d)
        s->heat = draw (p);
      break;
    case CYLINDER:
    case CYLINDER_3D:
      if (s->type == CYLINDER || s->a < 64 || s->a >= 192)
        put (p, swing_x (p, s, s->a, s->b), s->y, glow (p, s->heat, s->a));
      s->a += s->d;
      break;
    case JUGGLERS:
      put (p, s->x, swing_y (p, s, s->a, s->b), glow (p, s->heat, s->a));
      s->a += s->d;
      break;
    case LISSAJOUS:
      put (p, swing_x (p, s, s->a, s->heat), swing_y (p, s, s->b, s->heat), glow (p, 32, s->a));
      s->a += s->c;
      s->b += s->d;
      break;
    case LISSAJOUS_X:
      put (p, swing_x (p, s, s->a, s->heat), s->y, glow (p, 32, s->a));
      s->a += s->c;
      break;
    case LISSAJOUS_Y:
      put (p, s->x, swing_y (p, s, s->b, s->heat), glow (p, 32, s->b));
      s->b += s->d;
      break;
    case STARS:
      put (p, s->x, s->y, s->b);
      break;
    case LINE_LIGHTNING:
      flash (p, s, s->heat);
      break;
    case RAMP_LIGHTNING:
      flash (p, s, s->heat >> 3);
      break;
    case SPHERE_LIGHTNING:
      if (draw (p) >= s->d)
        {
          int angle = draw (p);

          draw_bolt (p, s, get_ray_extent (p, s, angle), get_ray_extent (p, s, angle + 64),
                     s->heat >> 2);
        }
      break;
    default:
      return FALSE;
    }
  return TRUE;
}

/* Where a child's byte comes from: a constant below 256, or one of these. */
enum
{
  KEEP = 256, /* whatever the slot held */
  OWN_HEAT,
  OWN_A,
  OWN_B,
  OWN_C,
  OWN_D,
};
/* (a draw & `mask`) + `offset` */
#define DRAWN(mask, offset) ((mask) << 16 | ((offset) &255))
#define ANY DRAWN (255, 0)

typedef enum
{
  HERE,
  NEAR,
  AREA
} Place;

#define ALWAYS 256
/* The types with this chance draw for it even when there is no room. */
#define RARELY 20

static const struct
{
  int chance; /* in 256 */
  guint8 type;
  Place place;
  int heat, a, b, c, d;
} emitters[WG_FIRST_PARTICLE] = {
  [BLAZE] = { 128, BLAZE_PARTICLE, HERE, OWN_HEAT, ANY, ANY, OWN_C, OWN_D },
  [OZ_HAS_SPOKEN] = { 128, EMIT_PARTICLE, HERE, OWN_HEAT, DRAWN (127, -63), 129, KEEP, 2 },
  [CONE] = { 64, CONE_PARTICLE, HERE, OWN_HEAT, DRAWN (127, -63), 0, 50, KEEP },
  [BLAZE_RIGHT] = { 64, CONE_PARTICLE, HERE, OWN_HEAT, DRAWN (63, 63), 227, OWN_C, KEEP },
  [BLAZE_LEFT] = { 64, CONE_PARTICLE, HERE, OWN_HEAT, DRAWN (63, 128), 227, OWN_C, KEEP },
  [EMIT] = { 64, EMIT_PARTICLE, HERE, OWN_HEAT, OWN_A, OWN_B, KEEP, OWN_D },
  [FOUNTAIN] = { 64, FOUNTAIN_PARTICLE, HERE, OWN_HEAT, OWN_A, OWN_B, KEEP, OWN_D },
  [FLOCKS] = { ALWAYS, WHEEL_PARTICLE, NEAR, OWN_HEAT, 0, OWN_A, OWN_B, OWN_D },
  [EELS] = { RARELY, EEL_PARTICLE, NEAR, OWN_HEAT, ANY, ANY, OWN_C, KEEP },
  [ORGANIC] = { 128, ORGANIC_PARTICLE, AREA, KEEP, DRAWN (255, -127), 129, 255, KEEP },
  [WANDER_ORGANIC] = { ALWAYS, ORGANIC_PARTICLE, NEAR, KEEP, DRAWN (255, -127), 129, 255, KEEP },
  [RANDOM_CLOUD] = { ALWAYS, RANDOM_CLOUD_PARTICLE, NEAR, KEEP, DRAWN (31, -15), 129, 0, KEEP },
  [CUSTOM_CLOUD] = { ALWAYS, CLOUD_PARTICLE, NEAR, KEEP, OWN_A, OWN_B, OWN_D, KEEP },
  [LOCAL_CLOUD] = { ALWAYS, CLOUD_PARTICLE, AREA, KEEP, OWN_A, OWN_B, OWN_D, KEEP },
  [WHEEL] = { ALWAYS, WHEEL_PARTICLE, HERE, OWN_HEAT, 0, OWN_A, OWN_B, OWN_D },
  [GAMETES] = { RARELY, GAMETE_PARTICLE, NEAR, OWN_HEAT, ANY, KEEP, OWN_C, ANY },
  [SPRINKLER] = { ALWAYS, SPRINKLER_PARTICLE, HERE, OWN_HEAT, OWN_A, OWN_B, OWN_C, 2 },
};

static inline void
inherit (const Pass *p, const WgSlot *s, int rule, guint8 *byte)
{
  const guint8 own[] = { *byte, s->heat, s->a, s->b, s->c, s->d };

  if (rule >> 16 != 0)
    *byte = (draw (p) & rule >> 16) + rule;
  else
    *byte = rule >= KEEP ? own[rule - KEEP] : rule;
}

static gboolean
spawn (const Pass *p, const WgSlot *s)
{
  WgSim *sim = p->sim;
  gboolean has_room = sim->n_live < sim->n_slots;
  int chance = emitters[s->type].chance;
  Place place = emitters[s->type].place;

  if (!has_room && chance != RARELY)
    return FALSE;
  if ((chance != ALWAYS && draw (p) >= chance) || !has_room)
    return FALSE;

  WgSlot *child = &sim->slots[sim->n_live];
  sim->tags[sim->n_live++] = 0;
  child->type = emitters[s->type].type;
  child->x = s->x;
  child->y = s->y;
  if (place != HERE)
    {
      child->x = wrap_x (p, s->x + (place == NEAR ? draw (p) & 31 : scale (draw (p), s->c)));
      child->y = wrap_y (p, s->y + (place == NEAR ? draw (p) & 31 : scale (draw (p), s->c)));
    }
  inherit (p, s, emitters[s->type].heat, &child->heat);
  inherit (p, s, emitters[s->type].a, &child->a);
  inherit (p, s, emitters[s->type].b, &child->b);
  inherit (p, s, emitters[s->type].c, &child->c);
  inherit (p, s, emitters[s->type].d, &child->d);
  return TRUE;
}

static void
run_emitter (const Pass *p, WgSlot *s)
{
  gboolean spawned = spawn (p, s);

  if (s->type == WHEEL || (s->type == FLOCKS && spawned))
    s->a += s->c;
  else if (s->type == SPRINKLER)
    s->a += s->d;

  if (s->type == FLOCKS || s->type == CUSTOM_CLOUD)
    drift (p, s);
  else if (s->type == EELS || s->type == WANDER_ORGANIC || s->type == RANDOM_CLOUD ||
           s->type == GAMETES)
    hop (p, s);
}

/* Returns whether the particle lives on. */
static inline gboolean
age_particle (WgSlot *s)
{
  switch (s->type)
    {
    case BLAZE_PARTICLE:
      return (s->heat -= 5) <= 250;
    case EMIT_PARTICLE:
      return (s->heat -= s->d) > s->d;
    case CONE_PARTICLE:
      return --s->c != 0;
    case ORGANIC_PARTICLE:
      return (s->c -= 3) >= 191;
    case RANDOM_CLOUD_PARTICLE:
    case CLOUD_PARTICLE:
      return (s->c += 4) <= 249;
    case FADING_PARTICLE:
      return (s->heat -= s->c) <= 249;
    case FOUNTAIN_PARTICLE:
      return (s->heat -= s->d) >= 51;
    default:
      return --s->c != 255;
    }
}

static inline void
run_particle (const Pass *p, WgSlot *s)
{
  int angle;

  put (p, s->x, s->y, s->type >= ORGANIC_PARTICLE && s->type <= CLOUD_PARTICLE ? s->c : s->heat);
  switch (s->type)
    {
    case CONE_PARTICLE:
      move (p, s, s->a, s->b);
      if (as_signed (s->b) < 122)
        s->b += 3;
      break;
    case ORGANIC_PARTICLE:
    case RANDOM_CLOUD_PARTICLE:
      creep (p, &s->x, s->a, p->width);
      s->y = wrap_y (p, s->y - 2);
      break;
    case WHEEL_PARTICLE:
      move (p, s, sine (p, s->b + 64) - 128, sine (p, s->b) - 128);
      angle = 256 * s->b + s->a + 16 * s->d;
      s->a = angle;
      s->b = angle >> 8;
      break;
    case SPRINKLER_PARTICLE:
      move (p, s, sine (p, s->a + 64) - 128, s->b);
      s->a += s->d;
      break;
    case FOUNTAIN_PARTICLE:
      move (p, s, s->a, s->b);
      if (p->sim->phase & 1 && as_signed (s->b) < 124)
        s->b += 3;
      break;
    case GAMETE_PARTICLE:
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
  const Pass pass = { sim, random, wg_sine_table (), sim->pixels, sim->width, sim->height };

  /* A child runs in the pass that made it, and the spark that fills a dead one's slot misses it. */
  for (int i = 0; i < sim->n_live; i++)
    {
      WgSlot *spark = &sim->slots[i];

      if (sim->tags[i] & WG_TAG_OFF || spark->type == WG_FIRST_PARTICLE ||
          spark->type > GAMETE_PARTICLE)
        continue;
      if (spark->type < WG_FIRST_PARTICLE)
        {
          if (!run_drawing (&pass, spark))
            run_emitter (&pass, spark);
        }
      else if (age_particle (spark))
        run_particle (&pass, spark);
      else
        wg_sim_remove_slot (sim, i);
    }
}
