/* The sparks that draw nothing, but make particles. */
#include "sim/wg-spark-pass.h"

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
  [WG_SPARK_BLAZE] = { 128, WG_SPARK_BLAZE_PARTICLE, HERE, OWN_HEAT, ANY, ANY, OWN_C, OWN_D },
  [WG_SPARK_OZ_HAS_SPOKEN] = { 128, WG_SPARK_EMIT_PARTICLE, HERE, OWN_HEAT, DRAWN (127, -63), 129,
                               KEEP, 2 },
  [WG_SPARK_CONE] = { 64, WG_SPARK_CONE_PARTICLE, HERE, OWN_HEAT, DRAWN (127, -63), 0, 50, KEEP },
  [WG_SPARK_BLAZE_RIGHT] = { 64, WG_SPARK_CONE_PARTICLE, HERE, OWN_HEAT, DRAWN (63, 63), 227, OWN_C,
                             KEEP },
  [WG_SPARK_BLAZE_LEFT] = { 64, WG_SPARK_CONE_PARTICLE, HERE, OWN_HEAT, DRAWN (63, 128), 227, OWN_C,
                            KEEP },
  [WG_SPARK_EMIT] = { 64, WG_SPARK_EMIT_PARTICLE, HERE, OWN_HEAT, OWN_A, OWN_B, KEEP, OWN_D },
  [WG_SPARK_FOUNTAIN] = { 64, WG_SPARK_FOUNTAIN_PARTICLE, HERE, OWN_HEAT, OWN_A, OWN_B, KEEP,
                          OWN_D },
  [WG_SPARK_FLOCKS] = { ALWAYS, WG_SPARK_WHEEL_PARTICLE, NEAR, OWN_HEAT, 0, OWN_A, OWN_B, OWN_D },
  [WG_SPARK_EELS] = { RARELY, WG_SPARK_EEL_PARTICLE, NEAR, OWN_HEAT, ANY, ANY, OWN_C, KEEP },
  [WG_SPARK_ORGANIC] = { 128, WG_SPARK_ORGANIC_PARTICLE, AREA, KEEP, DRAWN (255, -127), 129, 255,
                         KEEP },
  [WG_SPARK_WANDER_ORGANIC] = { ALWAYS, WG_SPARK_ORGANIC_PARTICLE, NEAR, KEEP, DRAWN (255, -127),
                                129, 255, KEEP },
  [WG_SPARK_RANDOM_CLOUD] = { ALWAYS, WG_SPARK_RANDOM_CLOUD_PARTICLE, NEAR, KEEP, DRAWN (31, -15),
                              129, 0, KEEP },
  [WG_SPARK_CUSTOM_CLOUD] = { ALWAYS, WG_SPARK_CLOUD_PARTICLE, NEAR, KEEP, OWN_A, OWN_B, OWN_D,
                              KEEP },
  [WG_SPARK_LOCAL_CLOUD] = { ALWAYS, WG_SPARK_CLOUD_PARTICLE, AREA, KEEP, OWN_A, OWN_B, OWN_D,
                             KEEP },
  [WG_SPARK_WHEEL] = { ALWAYS, WG_SPARK_WHEEL_PARTICLE, HERE, OWN_HEAT, 0, OWN_A, OWN_B, OWN_D },
  [WG_SPARK_GAMETES] = { RARELY, WG_SPARK_GAMETE_PARTICLE, NEAR, OWN_HEAT, ANY, KEEP, OWN_C, ANY },
  [WG_SPARK_SPRINKLER] = { ALWAYS, WG_SPARK_SPRINKLER_PARTICLE, HERE, OWN_HEAT, OWN_A, OWN_B, OWN_C,
                           2 },
};

static inline void
inherit (const WgSparkPass *p, const WgSlot *s, int rule, guint8 *byte)
{
  const guint8 own[] = { *byte, s->heat, s->a, s->b, s->c, s->d };

  if (rule >> 16 != 0)
    *byte = (draw (p) & rule >> 16) + rule;
  else
    *byte = rule >= KEEP ? own[rule - KEEP] : rule;
}

static gboolean
spawn (const WgSparkPass *p, const WgSlot *s)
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
hop (const WgSparkPass *p, WgSlot *s)
{
  int mask = p->sim->rules->hop_mask;

  if ((draw (p) & mask) == mask)
    s->x = wrap_x (p, s->x + (draw (p) & 15) - 7);
  if ((draw (p) & mask) == mask)
    s->y = wrap_y (p, s->y + (draw (p) & 15) - 7);
}

static int
draw_drift (const WgSparkPass *p)
{
  int forward = draw (p) & 7;

  return p->sim->rules->draw_sign * (forward - (draw (p) & 7));
}

static void
drift (const WgSparkPass *p, WgSlot *s)
{
  s->x = wrap_x (p, s->x + draw_drift (p));
  s->y = wrap_y (p, s->y + draw_drift (p));
}

void
wg_spark_run_emitter (const WgSparkPass *p, WgSlot *s)
{
  gboolean spawned = spawn (p, s);

  if (s->type == WG_SPARK_WHEEL || (s->type == WG_SPARK_FLOCKS && spawned))
    s->a += s->c;
  else if (s->type == WG_SPARK_SPRINKLER)
    s->a += s->d;

  if (s->type == WG_SPARK_FLOCKS || s->type == WG_SPARK_CUSTOM_CLOUD)
    drift (p, s);
  else if (s->type == WG_SPARK_EELS || s->type == WG_SPARK_WANDER_ORGANIC ||
           s->type == WG_SPARK_RANDOM_CLOUD || s->type == WG_SPARK_GAMETES)
    hop (p, s);
}
