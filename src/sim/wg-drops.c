#include "sim/wg-drops.h"

#include "sim/wg-water.h"

#include <stdlib.h>

enum
{
  FIXED_DEPTH,
  PHASE_SPOT,
  SHALLOW_SPOT,
  HALF_AMPL,
  RANDOM_MOVER,
  FIXED_RANDOM_SPOT,
  WHIRLY_THING,
  BIG_WHIRLY,
  HORIZONTAL_LINE,
  VERTICAL_LINE,
  DIAGONAL_LINE_1,
  DIAGONAL_LINE_2,
  HORIZONTAL_OSC,
  VERTICAL_OSC,
  DIAGONAL_OSC_1,
  DIAGONAL_OSC_2,
  RAIN_DROPS,
  AREA_CLAMP,
  LEAKY_TAP,
  DRIPPY_TAP,
  WHIRLY_THING_REVERSED = 0x40,
  BIG_WHIRLY_REVERSED,
};

const char *
wg_drop_type_get_name (guint8 type)
{
  static const char *const names[] = {
    "FixedDepth",      "PhaseSpot",     "ShallowSpot",   "HalfAmpl",       "RandomMover",
    "FixedRandomSpot", "WhirlyThing",   "BigWhirly",     "HorizontalLine", "VerticalLine",
    "DiagonalLine1",   "DiagonalLine2", "HorizontalOsc", "VerticalOsc",    "DiagonalOsc1",
    "DiagonalOsc2",    "RainDrops",     "AreaClamp",     "LeakyTap",       "DrippyTap",
  };

  if (type == WHIRLY_THING_REVERSED)
    return "WhirlyThingReversed";
  if (type == BIG_WHIRLY_REVERSED)
    return "BigWhirlyReversed";
  return type < G_N_ELEMENTS (names) ? names[type] : NULL;
}

static inline void
put (WgSim *sim, int x, int y, int value)
{
  wg_water_put (sim, x, y, value, value);
}

static inline int
wrap_x (const WgSim *sim, int x)
{
  return x & (sim->width / 2 - 1);
}

static inline int
wrap_y (const WgSim *sim, int y)
{
  return y & (sim->height / 2 - 1);
}

static void
whirl (WgSim *sim, WgSlot *drop, int direction, int shift)
{
  const guint8 *sine = wg_sine_table ();
  guint16 turn = drop->a + 256 * drop->b + direction * (drop->c + 256 * drop->d);

  drop->a = turn;
  drop->b = turn >> 8;
  put (sim, wrap_x (sim, drop->x + (sine[drop->b] >> shift)),
       wrap_y (sim, drop->y + (sine[(drop->b + 64) & 255] >> shift)), drop->depth);
}

/* Sets a rectangle in both planes, `size` cells at a time. The last stores of a row overlap. */
static inline __attribute__ ((always_inline)) void
fill_by (guint8 *cells, gsize half, int across, int down, guint8 value, const int size)
{
  guint8 block[16];

  memset (block, value, sizeof block);
  for (guint8 *row = cells; row < cells + 2 * half * down; row += 2 * half)
    {
      for (int x = 0; x < across - size; x += size)
        {
          memcpy (row + x, block, size);
          memcpy (row + half + x, block, size);
        }
      memcpy (row + across - size, block, size);
      memcpy (row + half + across - size, block, size);
    }
}

/* The rectangle must be inside the planes. Its rows are too short for memset () to pay. */
static void
fill (WgSim *sim, int x, int y, int across, int down, guint8 value)
{
  guint8 *cells = sim->field + (gsize) y * sim->width + x;

  if (across >= 16)
    fill_by (cells, sim->width / 2, across, down, value, 16);
  else if (across >= 4)
    fill_by (cells, sim->width / 2, across, down, value, 4);
  else if (across >= 1)
    fill_by (cells, sim->width / 2, across, down, value, 1);
}

/* Sets `count` cells, `stride` apart, in both planes. */
static inline void
put_run (WgSim *sim, int x, int y, int stride, int count, int value)
{
  const int half = sim->width / 2;
  int at = y * sim->width + x;
  guint8 *field = sim->field;

  if (x >= half || y >= sim->height / 2)
    for (; count > 0; count--, at += stride)
      wg_water_put (sim, at, 0, value, value);
  else if (stride == 1)
    fill (sim, x, y, count, 1, value);
  else
#pragma GCC unroll 4
    for (guint8 *cell = field + at; count > 0; count--, cell += stride)
      cell[0] = cell[half] = value;
}

/* A line is drawn in runs from one edge to the next. A coordinate along which the line does not
 * move is not wrapped. */
static inline void
put_line (WgSim *sim, int x, int y, int dx, int dy, int count, int value)
{
  while (count > 0)
    {
      int run = count;

      if (dx != 0)
        {
          x = wrap_x (sim, x);
          run = MIN (run, dx > 0 ? sim->width / 2 - x : x + 1);
        }
      if (dy != 0)
        {
          y = wrap_y (sim, y);
          run = MIN (run, sim->height / 2 - y);
        }
      put_run (sim, x, y, dy * sim->width + dx, run, value);
      x += dx * run;
      y += dy * run;
      count -= run;
    }
}

static void
draw_line (WgSim *sim, WgSlot drop, int value)
{
  static const int directions[4][2] = { { 1, 0 }, { 0, 1 }, { -1, 1 }, { 1, 1 } };
  const int *direction = directions[drop.type % 4];

  put_line (sim, drop.x, drop.y, direction[0], direction[1], (drop.d >> 1) + 1, value);
}

static void
clamp_area (WgSim *sim, WgSlot drop)
{
  /* Beyond one lap of the plane the same cells would only be set again. */
  int across = MIN (drop.d >> 1, sim->width / 2), down = MIN (drop.d >> 1, sim->height / 2);
  int x = wrap_x (sim, drop.x), y = wrap_y (sim, drop.y);
  int to_right = MIN (across, sim->width / 2 - x), to_bottom = MIN (down, sim->height / 2 - y);

  fill (sim, x, y, to_right, to_bottom, drop.depth);
  fill (sim, 0, y, across - to_right, to_bottom, drop.depth);
  fill (sim, x, 0, to_right, down - to_bottom, drop.depth);
  fill (sim, 0, 0, across - to_right, down - to_bottom, drop.depth);
}

static inline int
draw (const WgSim *sim, WgRandom *random)
{
  return wg_random_draw (random, sim->rules->generator);
}

static int
draw_wander (const WgSim *sim, WgRandom *random)
{
  int back = draw (sim, random) & 3;

  return sim->rules->draw_sign * ((draw (sim, random) & 3) - back);
}

static void
run_drop (WgSim *sim, WgSlot *drop, WgRandom *random, const guint8 *sine)
{
  switch (drop->type)
    {
    case FIXED_DEPTH:
      put (sim, drop->x, drop->y, drop->d);
      break;
    case PHASE_SPOT:
      drop->depth += drop->d;
      put (sim, drop->x, drop->y, sine[drop->depth]);
      break;
    case SHALLOW_SPOT:
      drop->depth += drop->d;
      put (sim, drop->x, drop->y, 64 + (sine[drop->depth] >> 1));
      break;
    case HALF_AMPL:
      drop->depth += drop->d;
      put (sim, drop->x, drop->y, MAX (sine[drop->depth], 128));
      break;
    case RANDOM_MOVER:
      wg_water_put (sim, drop->x, drop->y, 185, 71);
      drop->x = wrap_x (sim, drop->x + draw_wander (sim, random));
      drop->y = wrap_y (sim, drop->y + draw_wander (sim, random));
      break;
    case FIXED_RANDOM_SPOT:
      {
        int in_a = draw (sim, random);

        wg_water_put (sim, drop->x, drop->y, in_a, draw (sim, random));
        break;
      }
    case WHIRLY_THING:
    case BIG_WHIRLY:
      whirl (sim, drop, 1, drop->type == BIG_WHIRLY ? 3 : 4);
      break;
    case WHIRLY_THING_REVERSED:
    case BIG_WHIRLY_REVERSED:
      whirl (sim, drop, -1, drop->type == BIG_WHIRLY_REVERSED ? 3 : 4);
      break;
    case HORIZONTAL_LINE ... DIAGONAL_LINE_2:
      draw_line (sim, *drop, drop->depth);
      break;
    case HORIZONTAL_OSC ... DIAGONAL_OSC_2:
      drop->depth += drop->c;
      draw_line (sim, *drop, sine[drop->depth]);
      break;
    case RAIN_DROPS:
      if ((draw (sim, random) & 15) == 0)
        {
          int y = wrap_y (sim, drop->y + (draw (sim, random) * drop->d >> 8));
          int x = wrap_x (sim, drop->x + (draw (sim, random) * drop->d >> 8));

          wg_water_put (sim, x, y, drop->depth, 255 - drop->depth);
        }
      break;
    case AREA_CLAMP:
      clamp_area (sim, *drop);
      break;
    case LEAKY_TAP:
    case DRIPPY_TAP:
      drop->a += drop->d;
      if (drop->a > drop->d)
        break;
      if (drop->type == DRIPPY_TAP)
        drop->a = draw (sim, random);
      wg_water_put (sim, drop->x, drop->y, drop->depth, 255 - drop->depth);
      break;
    default:
      break;
    }
}

void
wg_drops_run (WgSim *sim, WgRandom *random)
{
  g_return_if_fail (sim != NULL);

  const guint8 *sine = wg_sine_table ();

  for (int i = 0; i < sim->n_live; i++)
    if (!(sim->tags[i] & WG_TAG_OFF))
      run_drop (sim, &sim->slots[i], random, sine);
}

static void
apply_brush (const WgSim *sim, WgSlot *drop, WgRandom *random)
{
  guint frequency = sim->properties[WG_SIM_FX_FREQUENCY];
  guint start = sim->properties[WG_SIM_FX_PHASE];
  guint8 depth = sim->properties[WG_SIM_FX_DEPTH];
  guint8 size = sim->properties[WG_SIM_FX_SIZE];
  guint8 phase = start + frequency * sim->phase;
  guint turn = 65535 / (128 - MIN (frequency, 255 - frequency));

  switch (drop->type)
    {
    case PHASE_SPOT:
    case HALF_AMPL:
      drop->a = drop->b = drop->c = 0;
      G_GNUC_FALLTHROUGH;
    case SHALLOW_SPOT:
      drop->depth = phase;
      drop->d = frequency;
      break;
    case WHIRLY_THING:
    case BIG_WHIRLY:
      drop->depth = depth;
      drop->a = 0;
      drop->b = start + (turn * sim->phase >> 8);
      drop->c = turn;
      drop->d = turn >> 8;
      if (frequency >= 128)
        drop->type += WHIRLY_THING_REVERSED - WHIRLY_THING;
      break;
    case HORIZONTAL_LINE ... DIAGONAL_LINE_2:
    case RAIN_DROPS:
    case AREA_CLAMP:
      drop->depth = depth;
      drop->d = size;
      break;
    case HORIZONTAL_OSC ... DIAGONAL_OSC_2:
      drop->depth = phase;
      drop->c = frequency;
      drop->d = size;
      break;
    case LEAKY_TAP:
    case DRIPPY_TAP:
      drop->depth = depth;
      drop->a = drop->type == DRIPPY_TAP ? draw (sim, random) : phase;
      drop->d = frequency >> 2;
      break;
    default:
      break;
    }
}

gboolean
wg_drops_add (WgSim *sim, WgRandom *random, guint8 type, int x, int y)
{
  g_return_val_if_fail (sim != NULL, FALSE);

  if (x < 0 || x >= sim->width || y < 0 || y >= sim->height || sim->n_live == sim->n_slots)
    return FALSE;

  WgSlot *drop = &sim->slots[sim->n_live];
  sim->tags[sim->n_live++] = 0;
  drop->type = type;
  drop->x = x >> 1;
  drop->y = y >> 1;
  apply_brush (sim, drop, random);
  return TRUE;
}

void
wg_drops_delete (WgSim *sim, int x, int y, int radius)
{
  g_return_if_fail (sim != NULL);

  /* The drop that fills a gap is not examined; the engine spares it too. */
  for (int i = 0; i < sim->n_live; i++)
    if (abs (x - 2 * sim->slots[i].x) + abs (y - 2 * sim->slots[i].y) <= radius)
      wg_sim_remove_slot (sim, i);
}
