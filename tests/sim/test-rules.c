/* The rules, on data of our own: figures worked by hand, the paths against each other, bad input.
 */
#include "base/wg-error.h"
#include "sim/wg-fire.h"
#include "sim/wg-water.h"
#include "support/test-sim.h"
#include "support/test-support.h"

static void
test_first_draws (void)
{
  const guint8 expected[] = { 0xBF, 0x2D, 0x83, 0x61, 0x61, 0x9D, 0x72, 0x84 };
  WgRandom random;

  wg_random_seed (&random, 1);
  for (gsize i = 0; i < sizeof expected; i++)
    g_assert_cmphex (wg_random_draw (&random, WG_GENERATOR_WORDS), ==, expected[i]);
}

static void
test_one_drop_by_hand (void)
{
  g_autoptr (WgSimSpec) spec = wg_sim_spec_new (WG_SIM_WET, "Wet", 16, 16);
  g_autoptr (WgImage) ramp = wg_sim_new_ramp (16, 16);

  wg_sim_input_set (&spec->inputs[WG_SIM_SOURCE], "Ramp", ramp, WG_SIM_NONE);
  wg_sim_spec_set (spec, WG_SIM_WAVE_AMP, 16);
  wg_sim_spec_set (spec, WG_SIM_NUM_DROPS, 1);
  wg_sim_spec_set_slot (spec, 0, &(WgSlot){ .x = 4, .y = 4, .d = 228 }, NULL);

  g_autoptr (WgTimeline) timeline = test_timeline (spec);
  test_seek (timeline, 1);

  const WgSim *sim = wg_timeline_get_state (timeline)->textures[0];
  /* (3 × 128 + 228 − 2 × 128) / 2, and (3 × 128 + 228 − 2 × 228) / 2 + 1 */
  g_assert_cmpint (wg_stage_read_cell (WG_STAGE_PLANE_B, sim, 3, 3), ==, 178);
  g_assert_cmpint (wg_stage_read_cell (WG_STAGE_PLANE_B, sim, 4, 4), ==, 79);
  /* Slopes of 100 and −100 shift by 201 × 16 / 512 and −199 × 16 / 512. */
  g_assert_cmpint (sim->pixels[7 * 16 + 7], ==, 7 + 6);
  g_assert_cmpint (sim->pixels[7 * 16 + 11], ==, 11 - 6);
  g_assert_cmpint (sim->pixels[2], ==, 2);
}

static void
test_one_spark_by_hand (void)
{
  g_autoptr (WgSimSpec) spec = wg_sim_spec_new (WG_SIM_FIRE, "Fire", 8, 8);

  wg_sim_spec_set (spec, WG_SIM_RENDER_HEAT, 239);
  wg_sim_spec_set (spec, WG_SIM_RISING, 1);
  wg_sim_spec_set (spec, WG_SIM_NUM_SPARKS, 1);
  wg_sim_spec_set (spec, WG_SIM_SPARKS_LIMIT, 4);
  wg_sim_spec_set_slot (spec, 0, &(WgSlot){ .type = 2, .heat = 200, .x = 0, .y = 4 }, NULL);

  g_autoptr (WgTimeline) timeline = test_timeline (spec);
  guint8 expected[64] = { [16] = 50, [24] = 50, [25] = 50, [31] = 50 };

  test_seek (timeline, 1);
  g_assert_cmpmem (wg_timeline_get_state (timeline)->textures[0]->pixels, 64, expected, 64);
}

static void
test_ice_by_hand (void)
{
  g_autoptr (WgSimSpec) spec = wg_sim_spec_new (WG_SIM_ICE, "Ice", 8, 8);
  g_autoptr (WgImage) ramp = wg_sim_new_ramp (8, 8);

  for (int role = 0; role < WG_SIM_N_ROLES; role++)
    wg_sim_input_set (&spec->inputs[role], "Ramp", ramp, WG_SIM_NONE);
  /* One texel a step, so that pixel x is x + 3 + x after three. */
  wg_sim_spec_set (spec, WG_SIM_HORIZ_PAN_SPEED, 128 - 60);
  wg_sim_spec_set (spec, WG_SIM_VERT_PAN_SPEED, 128);

  g_autoptr (WgTimeline) timeline = test_timeline (spec);
  test_seek (timeline, 3);
  g_assert_cmpmem (wg_timeline_get_state (timeline)->textures[0]->pixels, 8, "\3\5\7\1\3\5\7\1", 8);
}

static void
test_paths_agree (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (436);

  for (int round = 0; round < 1500; round++)
    {
      WgSimKind kind = round % 3;
      WgEngine engine = g_rand_int_range (rand, 0, WG_N_ENGINES);
      int width = 8 << g_rand_int_range (rand, 0, kind == WG_SIM_FIRE ? 6 : 8);
      int height = 8 << g_rand_int_range (rand, 0, kind == WG_SIM_FIRE ? 6 : 4);
      g_autoptr (WgSimSpec) spec = test_random_spec (rand, kind, width, height, round % 20);
      g_autoptr (WgSimState) start = wg_sim_state_new (&spec, 1, 1, engine, NULL);
      g_autoptr (WgSimState) reference = NULL;
      WgSim *sim = start->textures[0];
      /* From nearly calm to nothing but the extremes. */
      int swing = 1 << g_rand_int_range (rand, 1, 12);

      sim->parity = g_rand_int (rand);
      for (int i = 0; i < width * height; i++)
        {
          /* Calm and wild rows may lie side by side. */
          if (round % 5 == 0 && i % (5 * width) == 0)
            swing = 1 << g_rand_int_range (rand, 1, 9);

          int value = 128 + g_rand_int_range (rand, -swing, swing);

          sim->pixels[i] = CLAMP (value, 0, 255);
        }
      if (sim->field != NULL)
        memcpy (sim->field, sim->pixels, width * height / 2);
      for (guint path = 0; wg_kernels_get (path) != NULL; path++)
        {
          g_autoptr (WgSimState) state = wg_sim_state_copy (start);

          for (int step = 0; step <= round % 4; step++)
            wg_sim_state_step (state, wg_kernels_get (path), NULL);
          if (path == 0)
            reference = g_steal_pointer (&state);
          else
            test_assert_same_state (state, reference);
        }
    }
}

static void
test_one_random_table (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (2);
  g_autoptr (WgSimSpec) fire = test_random_spec (rand, WG_SIM_FIRE, 32, 32, 30);
  g_autoptr (WgSimSpec) wet = test_random_spec (rand, WG_SIM_WET, 32, 32, 30);
  g_autoptr (WgTimeline) both =
      wg_timeline_new ((WgSimSpec *[]){ fire, wet }, 2, 2, WG_ENGINE_UT436, NULL);
  g_autoptr (WgTimeline) alone = test_timeline (wet);
  g_autoptr (WgSim) first = wg_sim_new (fire, WG_ENGINE_UT436);
  g_autoptr (WgSim) second = wg_sim_new (wet, WG_ENGINE_UT436);
  WgRandom random;

  wg_random_seed (&random, 1);
  for (int i = 0; i < 40; i++)
    {
      wg_sim_step (first, &random, &wg_kernels_scalar, NULL);
      wg_sim_step (second, &random, &wg_kernels_scalar, NULL);
    }
  test_seek (both, 70);
  test_seek (alone, 40);
  test_seek (both, 40);
  test_assert_same_sim (wg_timeline_get_state (both)->textures[0], first);
  test_assert_same_sim (wg_timeline_get_state (both)->textures[1], second);
  g_assert_cmpint (memcmp (wg_timeline_get_state (alone)->textures[0]->field, second->field, 512),
                   !=, 0);

  wg_timeline_show (both, 1);
  g_autoptr (WgSimFrame) frame = wg_timeline_dup_frame (both);
  test_assert_same_sim (frame->sim, second);
  g_assert_cmpint (frame->advanced, ==, WG_STAGE_PLANE_A);
}

static void
test_procedural_source (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (3);
  g_autoptr (WgSimSpec) wet = test_random_spec (rand, WG_SIM_WET, 32, 32, 20);
  g_autoptr (WgSimSpec) fire = test_random_spec (rand, WG_SIM_FIRE, 32, 32, 20);
  g_autoptr (WgSim) source = wg_sim_new (fire, WG_ENGINE_UT436);
  g_autoptr (WgSim) water = wg_sim_new (wet, WG_ENGINE_UT436);
  WgRandom random;

  fire->palette[7] = WG_RGB (1, 2, 3);
  wg_sim_input_set (&wet->inputs[WG_SIM_SOURCE], "Fire", NULL, 1);
  wg_random_seed (&random, 1);
  for (int i = 0; i < 20; i++)
    {
      wg_sim_step (source, &random, &wg_kernels_scalar, NULL);

      g_autoptr (WgImage) picture = wg_sim_dup_picture (source);
      wg_sim_set_input (water, WG_SIM_SOURCE, "Fire", picture, WG_SIM_NONE);
      wg_sim_step (water, &random, &wg_kernels_scalar, NULL);
    }

  g_autoptr (WgTimeline) timeline =
      wg_timeline_new ((WgSimSpec *[]){ wet, fire }, 2, 1, WG_ENGINE_UT436, NULL);
  test_seek (timeline, 20);
  test_assert_same_sim (wg_timeline_get_state (timeline)->textures[0], water);
  g_assert_cmphex (wg_sim_get_palette (wg_timeline_get_state (timeline)->textures[0])[7], ==,
                   WG_RGB (1, 2, 3));
}

/* Runs it, looks at all of it, and returns its notes as one text. */
static char *
exercise (WgSimSpec *const *specs, guint n_specs)
{
  g_autoptr (WgTimeline) timeline = wg_timeline_new (specs, n_specs, 1, WG_ENGINE_UT436, NULL);
  guint8 history[WG_HISTORY_STEPS];

  wg_timeline_edit (timeline, &(WgSimEdit){ WG_EDIT_RIPPLE });
  wg_timeline_edit (timeline, &(WgSimEdit){ WG_EDIT_ADD, .type = 0x11 });
  test_seek (timeline, 20);
  g_assert_cmpuint (wg_timeline_get_history (timeline, WG_STAGE_PLANE_B, 5, 300, history), ==, 21);

  g_autoptr (WgSimFrame) frame = wg_timeline_dup_frame (timeline);
  g_autoptr (GPtrArray) notes = wg_sim_frame_list_notes (frame);
  g_autoptr (GArray) lines = wg_sim_frame_explain (frame, 0, 0);

  g_assert_cmpuint (lines->len, >=, 2);
  for (guint i = 0; i < frame->n_stages; i++)
    g_assert_nonnull (wg_sim_frame_get_image (frame, frame->stages[i], TRUE));
  g_ptr_array_add (notes, NULL);
  return g_strjoinv ("\n", (char **) notes->pdata);
}

static void
assert_note (WgSimSpec *spec, const char *part)
{
  g_autofree char *notes = exercise (&spec, 1);

  test_assert_contains (notes, part);
}

static void
test_bad_sizes (void)
{
  static const struct
  {
    int width, height;
    const char *note;
  } sizes[] = {
    { 1, 1, "under 8" },         { 4, 64, "under 8" }, { 24, 16, "powers of two" },
    { 9, 255, "powers of two" }, { 512, 8, "256" },
  };
  g_autoptr (GRand) rand = g_rand_new_with_seed (4);

  for (WgSimKind kind = WG_SIM_WET; kind <= WG_SIM_ICE; kind++)
    {
      g_autoptr (WgSimSpec) huge = wg_sim_spec_new (kind, "Huge", 1 << 20, 1 << 20);
      g_autoptr (GError) error = NULL;

      for (gsize i = 0; i < G_N_ELEMENTS (sizes) - (kind == WG_SIM_WAVE); i++)
        {
          g_autoptr (WgSimSpec) spec =
              test_random_spec (rand, kind, sizes[i].width, sizes[i].height, 9);

          assert_note (spec, sizes[i].note);
        }
      g_assert_null (wg_timeline_new (&huge, 1, 1, WG_ENGINE_UT436, &error));
      g_assert_error (error, WG_ERROR, WG_ERROR_LIMIT);
    }
}

static void
test_bad_slots (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (5);

  for (WgSimKind kind = WG_SIM_WET; kind <= WG_SIM_FIRE; kind++)
    {
      g_autoptr (WgSimSpec) spec = test_random_spec (rand, kind, 8, 8, 0);

      for (int type = 0; type < 256; type++)
        wg_sim_spec_set_slot (spec, type, &(WgSlot){ type, { 255 }, 255, 255, 255, 255, 255, 255 },
                              NULL);
      wg_sim_spec_set (spec, WG_SIM_NUM_DROPS, 100000);
      wg_sim_spec_set (spec, WG_SIM_NUM_SPARKS, 100000);
      wg_sim_spec_set (spec, WG_SIM_SPARKS_LIMIT, G_MAXINT32);
      assert_note (spec, "100000");
      assert_note (spec, "outside the");
      wg_sim_spec_set (spec, WG_SIM_NUM_DROPS, -5);
      wg_sim_spec_set (spec, WG_SIM_SPARKS_LIMIT, -5);
      assert_note (spec, "-5");
    }
}

static void
test_bad_inputs (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (6);
  g_autoptr (WgImage) large = test_noise (rand, 32, 8);
  g_autoptr (WgImage) odd = test_noise (rand, 5, 3);
  g_autoptr (WgImage) true_colour = wg_image_to_rgba (odd);
  g_autoptr (WgSimSpec) wet = test_random_spec (rand, WG_SIM_WET, 16, 16, 3);
  g_autoptr (WgSimSpec) ice = test_random_spec (rand, WG_SIM_ICE, 16, 16, 0);
  WgSimSpec *both[] = { wet, ice };
  g_autofree char *none = exercise (both, 1);

  g_assert_cmpstr (none, ==, "");
  for (int i = 0; i < 2; i++)
    {
      WgSimInput *source = &both[i]->inputs[WG_SIM_SOURCE];

      wg_sim_input_set (source, NULL, NULL, WG_SIM_NONE);
      assert_note (both[i], "has no source");
      wg_sim_input_set (source, "Gone", NULL, WG_SIM_NONE);
      assert_note (both[i], "Gone is missing");
      wg_sim_input_set (source, "Large", large, WG_SIM_NONE);
      assert_note (both[i], "discards");
      wg_sim_input_set (source, "Dxt", true_colour, WG_SIM_NONE);
      assert_note (both[i], "compressed");
      wg_sim_input_set (source, "Odd", odd, WG_SIM_NONE);
      assert_note (both[i], i == 0 ? "" : "smaller");
      wg_sim_input_set (source, "Itself", NULL, 0);
      assert_note (both[i], "lead back");
      wg_sim_input_set (source, "Other", NULL, 1 - i);
    }

  g_autofree char *circle = exercise (both, 2);
  test_assert_contains (circle, "lead back");
  wg_sim_input_set (&ice->inputs[WG_SIM_GLASS], "Odd", odd, WG_SIM_NONE);
  assert_note (ice, "drops it");
}

static void
test_chains (void)
{
  static const struct
  {
    int last_next;
    const char *order;
  } chains[] = {
    { WG_SIM_NONE, "0120120" }, { 0, "0120120" },  { 1, "0121212" },
    { 2, "0122222" },           { 99, "0120120" },
  };
  g_autoptr (GRand) rand = g_rand_new_with_seed (7);

  for (gsize i = 0; i < G_N_ELEMENTS (chains); i++)
    {
      g_autoptr (WgSimSpec) spec = wg_sim_spec_new (WG_SIM_ANIMATION, "Chain", 4, 4);

      for (int k = 0; k < 3; k++)
        {
          g_autoptr (WgImage) picture = test_noise (rand, 4 << k, 4);

          wg_sim_spec_add_frame (spec, "Frame", picture, k < 2 ? k + 1 : chains[i].last_next);
        }

      g_autoptr (WgTimeline) timeline = test_timeline (spec);
      for (int step = 6; step >= 0; step--)
        {
          test_seek (timeline, step);
          g_assert_cmpint (wg_timeline_get_state (timeline)->textures[0]->film_index, ==,
                           chains[i].order[step] - '0');
        }
      assert_note (spec, chains[i].order[3] != '0' ? "loops back" : "not the size");
    }
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/rules/first-draws", test_first_draws);
  g_test_add_func ("/rules/one-drop", test_one_drop_by_hand);
  g_test_add_func ("/rules/one-spark", test_one_spark_by_hand);
  g_test_add_func ("/rules/ice", test_ice_by_hand);
  g_test_add_func ("/rules/paths-agree", test_paths_agree);
  g_test_add_func ("/rules/one-random-table", test_one_random_table);
  g_test_add_func ("/rules/procedural-source", test_procedural_source);
  g_test_add_func ("/rules/bad-sizes", test_bad_sizes);
  g_test_add_func ("/rules/bad-slots", test_bad_slots);
  g_test_add_func ("/rules/bad-inputs", test_bad_inputs);
  g_test_add_func ("/rules/chains", test_chains);
  return g_test_run ();
}
