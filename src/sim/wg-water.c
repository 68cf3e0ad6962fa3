#include "sim/wg-water.h"

#include <math.h>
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

void
wg_water_load (WgSim *sim)
{
  const GArray *stored = sim->spec->slots;

  sim->field = g_malloc (wg_sim_count_pixels (sim) / 2);
  wg_water_clear (sim, WG_CLEAR_FIELD);
  sim->n_slots = WG_DROP_SLOTS;
  sim->n_live = CLAMP (sim->properties[WG_SIM_NUM_DROPS], 0, WG_DROP_SLOTS);
  sim->slots = g_new0 (WgSlot, WG_DROP_SLOTS);
  sim->tags = g_new (guint32, WG_DROP_SLOTS);
  for (guint i = 0; i < WG_DROP_SLOTS; i++)
    {
      if (i < stored->len)
        sim->slots[i] = g_array_index (stored, WgSlot, i);
      sim->tags[i] = i + 1;
    }
}

/* The constants are the engine's single-precision ones, and the casts are where it rounds. */
static int
get_light (const double *properties, int index)
{
  double light = (float) (properties[WG_SIM_BUMP_MAP_LIGHT] * 0.012319971807301044);
  double view = (float) (properties[WG_SIM_BUMP_MAP_ANGLE] * 0.012319971807301044);
  double size = properties[WG_SIM_PHONG_SIZE] / 512;
  int range = properties[WG_SIM_PHONG_RANGE];
  double tilt =
      ((properties[WG_SIM_WAVE_AMP] * 0.003921568859368563) * (512 - index)) * 0.005102040711790323;
  double normal = (tilt * 1.5707499980926514) / (fabs (tilt) + 1) + 1.5707963705062866;
  double miss = (2 * (double) (float) normal - light) - view;
  int diffuse = (256 - (range >> 1)) * cos (normal - light);
  int highlight = miss * miss < size * size ? ((size - fabs (miss)) * (2 * range)) / size : 0;

  return CLAMP (diffuse + highlight, 0, 255);
}

void
wg_water_build_table (WgSim *sim)
{
  int wave_amp = sim->properties[WG_SIM_WAVE_AMP];
  gboolean is_wet = sim->kind == WG_SIM_WET;

  for (int i = 0; i < WG_RENDER_TABLE_SIZE; i++)
    sim->table[i] =
        is_wet ? CLAMP ((i - 511) * wave_amp / 512, -128, 127) : get_light (sim->properties, i);
  sim->table_wave_amp = is_wet ? wave_amp : WG_NO_WAVE_AMP;
}

static inline void
store (WgSim *sim, gint64 at, int value)
{
  if (at >= 0 && at < sim->width * sim->height / 2)
    sim->field[at] = value;
}

void
wg_water_put (WgSim *sim, int x, int y, int in_a, int in_b)
{
  gint64 at = (gint64) y * sim->width + x;

  store (sim, at, in_a);
  store (sim, at + sim->width / 2, in_b);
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
    {
      memset (field + at, value, count);
      memset (field + at + half, value, count);
    }
  else
    for (; count > 0; count--, at += stride)
      field[at] = field[at + half] = value;
}

/* In runs from one edge to the next. A coordinate along which the line does not move is not
 * wrapped. */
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

  for (int j = 0; j < down; j++)
    put_line (sim, drop.x, wrap_y (sim, drop.y + j), 1, 0, across, drop.depth);
}

static int
draw_wander (WgRandom *random)
{
  int back = wg_random_draw (random) & 3;

  return (wg_random_draw (random) & 3) - back;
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
      drop->x = wrap_x (sim, drop->x + draw_wander (random));
      drop->y = wrap_y (sim, drop->y + draw_wander (random));
      break;
    case FIXED_RANDOM_SPOT:
      {
        int in_a = wg_random_draw (random);

        wg_water_put (sim, drop->x, drop->y, in_a, wg_random_draw (random));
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
      if ((wg_random_draw (random) & 15) == 0)
        {
          int y = wrap_y (sim, drop->y + (wg_random_draw (random) * drop->d >> 8));
          int x = wrap_x (sim, drop->x + (wg_random_draw (random) * drop->d >> 8));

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
        drop->a = wg_random_draw (random);
      wg_water_put (sim, drop->x, drop->y, drop->depth, 255 - drop->depth);
      break;
    default:
      break;
    }
}

void
wg_water_run_drops (WgSim *sim, WgRandom *random)
{
  const guint8 *sine = wg_sine_table ();

  for (int i = 0; i < sim->n_live; i++)
    if (!(sim->tags[i] & WG_TAG_OFF))
      run_drop (sim, &sim->slots[i], random, sine);
}

void
wg_water_advance (WgSim *sim, const WgKernels *kernels)
{
  const WgImage *source = sim->reads[WG_SIM_SOURCE];

  sim->parity++;
  kernels->water (&(WgWaterPass){
      .width = sim->width,
      .height = sim->height,
      .e = sim->parity & 1,
      .field = sim->field,
      .pixels = sim->pixels,
      .table = sim->table,
      .wave_amp = sim->table_wave_amp,
      .source = source != NULL ? source->indices : NULL,
  });
}

int
wg_water_get_table_index (const WgSim *sim, int e, int x, int y)
{
  WgPlane p = wg_plane (sim->field, sim->width, sim->height, 1 - e);
  int u = (x + e + 1) >> 1, v = (y + e + 1) >> 1;
  int other_u = u - ((x + e) & 1);

  if ((y + e) & 1)
    return 512 + wg_plane_mean_slope (&p, other_u, v) + wg_plane_mean_slope (&p, u, v);
  return 512 + wg_plane_slope (&p, other_u, v) + wg_plane_slope (&p, u, v);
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
      drop->a = drop->type == DRIPPY_TAP ? wg_random_draw (random) : phase;
      drop->d = frequency >> 2;
      break;
    default:
      break;
    }
}

gboolean
wg_water_add_drop (WgSim *sim, WgRandom *random, guint8 type, int x, int y)
{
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
wg_water_delete_drops (WgSim *sim, int x, int y, int radius)
{
  /* The drop that fills a gap is not examined; the engine spares it too. */
  for (int i = 0; i < sim->n_live; i++)
    if (abs (x - 2 * sim->slots[i].x) + abs (y - 2 * sim->slots[i].y) <= radius)
      wg_sim_remove_slot (sim, i);
}

void
wg_water_touch (WgSim *sim, int x, int y, int value)
{
  gint64 at = (gint64) y * sim->width + x;

  store (sim, at, value);
  store (sim, at + sim->width, value);
}

void
wg_water_clear (WgSim *sim, guint flags)
{
  if (flags & WG_CLEAR_DROPS)
    sim->n_live = 0;
  if (flags & WG_CLEAR_FIELD && sim->field != NULL)
    {
      memset (sim->field, WG_WATER_AT_REST, wg_sim_count_pixels (sim) / 2);
      memset (sim->pixels, 0, wg_sim_count_pixels (sim));
    }
}
