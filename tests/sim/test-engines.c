/* Each way in which the later builds differ from 436, on figures worked by hand or by a plain
 * model. */
#include "sim/wg-water.h"
#include "support/test-sim.h"
#include "support/test-support.h"

static WgSimState *
run (WgSimSpec *spec, WgEngine engine, int n_steps)
{
  WgSimState *state = wg_sim_state_new (&spec, 1, 1, engine, NULL);

  while (n_steps-- > 0)
    wg_sim_state_step (state, wg_kernels_get_best (), NULL);
  return state;
}

static WgSimSpec *
new_spec_with (WgSimKind kind, int side, WgSlot slot)
{
  WgSimSpec *spec = wg_sim_spec_new (kind, "Test", side, side);
  g_autoptr (WgImage) ramp = wg_sim_new_ramp (side, side);

  for (int role = 0; role < WG_SIM_N_ROLES; role++)
    if (wg_sim_kind_has_input (kind, role))
      wg_sim_input_set (&spec->inputs[role], "Ramp", ramp, WG_SIM_NONE);
  wg_sim_spec_set (spec, kind == WG_SIM_FIRE ? WG_SIM_NUM_SPARKS : WG_SIM_NUM_DROPS, 1);
  wg_sim_spec_set (spec, WG_SIM_SPARKS_LIMIT, 1);
  wg_sim_spec_set_slot (spec, 0, &slot, NULL);
  return spec;
}

static void
test_first_draws (void)
{
  const guint8 expected[] = { 0x90, 0xAC, 0xC9, 0x29, 0x2F, 0x6D, 0x25, 0xF4 };
  WgRandom random;

  wg_random_seed (&random, 1);
  for (gsize i = 0; i < sizeof expected; i++)
    g_assert_cmphex (wg_random_draw (&random, WG_GENERATOR_BYTES), ==, expected[i]);
}

/* One cell stands 3 above the rest, so the slopes beside it are 3 and −3. */
static void
test_upper_pixels (void)
{
  g_autoptr (WgSimSpec) spec = new_spec_with (WG_SIM_WAVE, 16, (WgSlot){ 0 });

  for (WgEngine engine = 0; engine < WG_N_ENGINES; engine++)
    {
      g_autoptr (WgSim) sim = wg_sim_new (spec, engine);
      gboolean is_old = engine == WG_ENGINE_UT436;

      wg_water_put (sim, 4, 4, 131, 131);
      g_assert_cmpint (wg_water_get_table_index (sim, 1, 7, 6) - 512, ==, is_old ? 2 : 3);
      g_assert_cmpint (wg_water_get_table_index (sim, 1, 11, 6) - 512, ==, is_old ? -4 : -3);
      g_assert_cmpint (wg_water_get_table_index (sim, 1, 10, 6) - 512, ==, is_old ? -2 : -1);
      g_assert_cmpint (wg_water_get_table_index (sim, 1, 7, 7) - 512, ==, 6);
    }
}

/* Calm water shifts nothing, and a shift of −6 is taken as 250. */
static void
test_wide_wet (void)
{
  g_autoptr (WgSimSpec) spec =
      new_spec_with (WG_SIM_WET, 512, (WgSlot){ .x = 4, .y = 4, .d = 228 });
  g_autoptr (WgImage) halves = wg_sim_new_ramp (256, 1);

  wg_sim_input_set (&spec->inputs[WG_SIM_SOURCE], "Halves", halves, WG_SIM_NONE);
  wg_sim_spec_set (spec, WG_SIM_WAVE_AMP, 16);

  g_autoptr (WgSimState) old = run (spec, WG_ENGINE_UT436, 1), new = run (spec, WG_ENGINE_UT469, 1);
  g_assert_false (wg_sim_runs (old->textures[0]));
  g_assert_cmpint (new->textures[0]->pixels[300], ==, 150);
  g_assert_cmpint (new->textures[0]->pixels[7 * 512 + 11], ==, (11 + 250) / 2);
}

static void
test_filter_in_place (void)
{
  g_autoptr (WgSimSpec) spec =
      new_spec_with (WG_SIM_FIRE, 8, (WgSlot){ .type = 2, .heat = 200, .x = 3, .y = 0 });

  wg_sim_spec_set (spec, WG_SIM_RENDER_HEAT, 239);

  /* Each result feeds the pixel to its right, but the last row still reads the spark itself. */
  g_autoptr (WgSimState) still = run (spec, WG_ENGINE_UT451_LINUX, 1);
  g_assert_cmpmem (still->textures[0]->pixels, 8, ((guint8[]){ 0, 0, 50, 62, 15, 3, 0, 0 }), 8);
  g_assert_cmpmem (still->textures[0]->pixels + 56, 8, ((guint8[]){ 0, 0, 0, 50, 12, 3, 0, 0 }), 8);

  /* Rising, row 0 has been overwritten with zeros by the time that the last two rows read it. */
  wg_sim_spec_set (spec, WG_SIM_RISING, 1);
  g_autoptr (WgSimState) old = run (spec, WG_ENGINE_UT436, 1), new = run (spec, WG_ENGINE_UT469, 1);
  g_assert_cmpint (old->textures[0]->pixels[6 * 8 + 3], ==, 50);
  g_assert_cmpint (old->textures[0]->pixels[7 * 8 + 3], ==, 50);
  g_assert_cmpmem (new->textures[0]->pixels, 64, (guint8[64]){ 0 }, 64);
}

static int
count_hops (WgEngine engine)
{
  g_autoptr (WgSimSpec) spec = new_spec_with (WG_SIM_FIRE, 32, (WgSlot){ .type = 0x12 });
  g_autoptr (WgSimState) state = run (spec, engine, 0);
  int count = 0;

  for (int i = 0; i < 1000; i++)
    {
      int before = state->textures[0]->slots[0].x;

      wg_sim_state_step (state, wg_kernels_get_best (), NULL);
      count += state->textures[0]->slots[0].x != before;
    }
  return count;
}

static void
test_hops (void)
{
  g_assert_cmpfloat_with_epsilon (count_hops (WG_ENGINE_UT451_LINUX), 470, 60);
  g_assert_cmpfloat_with_epsilon (count_hops (WG_ENGINE_UT469), 60, 25);
}

/* With the same draws taken in the other order, a mover and a cloud walk the mirror image. */
static void
test_windows_order (void)
{
  for (WgSimKind kind = WG_SIM_WAVE; kind <= WG_SIM_FIRE; kind++)
    {
      int mask = kind == WG_SIM_FIRE ? 255 : 127;
      g_autoptr (WgSimSpec) spec =
          new_spec_with (kind, 256, (WgSlot){ .type = kind == WG_SIM_FIRE ? 0x14 : 4 });
      g_autoptr (WgSimState) one = run (spec, WG_ENGINE_UT469, 9),
                             other = run (spec, WG_ENGINE_UT469_WINDOWS, 9);
      WgSlot a = one->textures[0]->slots[0], b = other->textures[0]->slots[0];

      g_assert_true (a.x != 0 || a.y != 0);
      g_assert_cmpint (b.x, ==, -a.x & mask);
      g_assert_cmpint (b.y, ==, -a.y & mask);
    }
}

static void
test_ice_loading (void)
{
  const double stored[] = { 1, 10, 20, 30, 40, 50 }, shifted[] = { 0, 0, 10, 20, 30, 40 };
  g_autoptr (WgSimSpec) spec = new_spec_with (WG_SIM_ICE, 8, (WgSlot){ 0 });

  memcpy (&spec->properties[WG_SIM_MOVE_ICE], stored, sizeof stored);

  g_autoptr (WgSim) sim = wg_sim_new (spec, WG_ENGINE_UT451_LINUX);
  for (int i = 0; i < 6; i++)
    g_assert_cmpfloat (sim->properties[WG_SIM_MOVE_ICE + i], ==, shifted[i]);
  wg_sim_set_engine (sim, WG_ENGINE_UT469);
  for (int i = 0; i < 6; i++)
    g_assert_cmpfloat (sim->properties[WG_SIM_MOVE_ICE + i], ==, stored[i]);
}

/* 120 × f32 (1/120) is a little over 1, unless it is rounded before it is added. */
static void
test_ice_precision (void)
{
  g_autoptr (WgSimSpec) spec = new_spec_with (WG_SIM_ICE, 8, (WgSlot){ 0 });

  wg_sim_spec_set (spec, WG_SIM_MASTER_COUNT, -1);

  g_autoptr (WgSimState) old = run (spec, WG_ENGINE_UT436, 1), new = run (spec, WG_ENGINE_UT469, 1);
  g_assert_cmpfloat (old->textures[0]->properties[WG_SIM_MASTER_COUNT], >, 0);
  g_assert_cmpfloat (new->textures[0]->properties[WG_SIM_MASTER_COUNT], ==, 0);
}

/* The three ways of lighting part in a few entries of a million, and only by one. */
static void
test_lighting (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);
  int n_different[3] = { 0 };

  for (int round = 0; round < 1000; round++)
    {
      g_autoptr (WgSimSpec) spec = test_random_spec (rand, WG_SIM_WAVE, 8, 8, 0);
      WgSim *sims[3];

      for (int k = 0; k < 3; k++)
        sims[k] = wg_sim_new (spec, k);
      for (int k = 0; k < 3; k++)
        for (int i = 0; i < WG_RENDER_TABLE_SIZE; i++)
          n_different[k] += sims[k]->table[i] != sims[(k + 1) % 3]->table[i];
      for (int k = 0; k < 3; k++)
        wg_sim_free (sims[k]);
    }
  for (int k = 0; k < 3; k++)
    g_assert_cmpfloat_with_epsilon (n_different[k], 30, 30);
}

static void
test_scheduling (void)
{
  static const struct
  {
    WgEngine engine;
    float min_frame_rate;
    guint steps;
  } cases[] = {
    { WG_ENGINE_UT451_LINUX, 0, 21 * 144 },
    { WG_ENGINE_UT469, 0, 21 * 60 },
    { WG_ENGINE_UT436, 30, 21 * 144 },
    { WG_ENGINE_UT469, 30, 2 },
  };

  /* These are 21 seconds of a game that draws 144 frames a second, across the clock's wrap at 100.
   */
  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      WgSchedule schedule = { cases[i].engine, .min_frame_rate = cases[i].min_frame_rate };
      guint steps = 0;

      for (int frame = 0; frame < 21 * 144; frame++)
        steps += wg_schedule_update (&schedule, 1.0f / 144, 90.001 + frame / 144.0);
      g_assert_cmpfloat_with_epsilon (steps, cases[i].steps, cases[i].steps / 500.0);
    }
  g_assert_cmpfloat (wg_schedule_get_steps_per_second (&(WgSchedule){ WG_ENGINE_UT469 }), ==, 60);
}

static void
test_copy_under_another_build (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (2);

  for (int round = 0; round < 4 * WG_N_ENGINES; round++)
    {
      WgEngine engine = round / 4;
      g_autoptr (WgSimSpec) spec = test_random_spec (rand, round % 4, 32, 32, 20);
      g_autoptr (WgTimeline) direct = wg_timeline_new (&spec, 1, 1, engine, NULL);
      g_autoptr (WgTimeline) other =
          wg_timeline_new (&spec, 1, 1, (engine + 1) % WG_N_ENGINES, NULL);
      WgTimeline *both[] = { direct, other };

      for (int i = 0; i < 2; i++)
        {
          test_seek (both[i], 5);
          wg_timeline_edit (both[i], &(WgSimEdit){ WG_EDIT_ADD, .x = 9, .y = 9, .type = 5 });
        }

      g_autoptr (WgTimeline) copy = wg_timeline_copy (other, engine);
      test_seek (direct, 30);
      test_seek (copy, 30);
      test_assert_same_state (wg_timeline_get_state (copy), wg_timeline_get_state (direct));
    }
}

static char *
explain (WgSimSpec *spec, WgEngine engine, int x, int y)
{
  g_autoptr (WgTimeline) timeline = wg_timeline_new (&spec, 1, 1, engine, NULL);

  test_seek (timeline, 1);

  g_autoptr (WgSimFrame) frame = wg_timeline_dup_frame (timeline);
  g_autoptr (GArray) lines = wg_sim_frame_explain (frame, x, y);
  GString *text = g_string_new (NULL);
  for (guint i = 0; i < lines->len; i++)
    {
      const WgExplainLine *line = &g_array_index (lines, WgExplainLine, i);

      g_string_append_printf (text, "%s: %s = %s\n", line->title, line->formula, line->result);
    }
  return g_string_free (text, FALSE);
}

static void
test_explanations (void)
{
  static const struct
  {
    WgSimKind kind;
    int x, y;
    const char *old, *new;
  } cases[] = {
    { WG_SIM_WET, 10, 6, "(0 + -3) >> 1 = -2", "512 + trunc((0 + -3) / 2) = 511" },
    { WG_SIM_WAVE, 10, 6, "f32(1/255)", "single precision" },
    { WG_SIM_FIRE, 5, 4, "drawn by a spark: heat(4,4) = 200", "already filtered: heat(4,4) = 62" },
    { WG_SIM_ICE, 0, 0, "round(f32(1 × sin(", "round(1 × sin(f32(" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      WgSimKind kind = cases[i].kind;
      g_autoptr (WgSimSpec) spec = new_spec_with (
          kind, 16, (WgSlot){ kind == WG_SIM_FIRE ? 2 : 0, { 200 }, 4, 4, .d = 131 });

      wg_sim_spec_set (spec, WG_SIM_RENDER_HEAT, 239);
      wg_sim_spec_set (spec, WG_SIM_PANNING_STYLE, 1);

      g_autofree char *old = explain (spec, WG_ENGINE_UT436, cases[i].x, cases[i].y);
      g_autofree char *new = explain (spec, WG_ENGINE_UT469, cases[i].x, cases[i].y);
      test_assert_contains (old, cases[i].old);
      test_assert_contains (new, cases[i].new);
    }
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/engines/first-draws", test_first_draws);
  g_test_add_func ("/engines/upper-pixels", test_upper_pixels);
  g_test_add_func ("/engines/wide-wet", test_wide_wet);
  g_test_add_func ("/engines/filter-in-place", test_filter_in_place);
  g_test_add_func ("/engines/hops", test_hops);
  g_test_add_func ("/engines/windows-order", test_windows_order);
  g_test_add_func ("/engines/ice-loading", test_ice_loading);
  g_test_add_func ("/engines/ice-precision", test_ice_precision);
  g_test_add_func ("/engines/lighting", test_lighting);
  g_test_add_func ("/engines/scheduling", test_scheduling);
  g_test_add_func ("/engines/copy-under-another-build", test_copy_under_another_build);
  g_test_add_func ("/engines/explanations", test_explanations);
  return g_test_run ();
}
