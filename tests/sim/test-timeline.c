#include "base/wg-limits.h"
#include "sim/wg-fire.h"
#include "support/test-sim.h"
#include "support/test-support.h"

static WgSimEdit
make_edit (GRand *rand, WgImage *picture)
{
  static const WgSimProperty properties[] = { WG_SIM_WAVE_AMP, WG_SIM_PHONG_RANGE,
                                              WG_SIM_RENDER_HEAT, WG_SIM_RISING, WG_SIM_MOVE_ICE };
  WgSimEdit edit = { g_rand_int_range (rand, 0, WG_EDIT_SOURCE + 1), .name = "Other",
                     .picture = picture };

  edit.x = g_rand_int_range (rand, -2, 34);
  edit.y = g_rand_int_range (rand, -2, 18);
  edit.type = g_rand_int_range (rand, 0, 0x1F);
  edit.id = g_rand_int_range (rand, 0, 12);
  edit.off = g_rand_int_range (rand, 0, 3) == 0;
  edit.property = properties[g_rand_int_range (rand, 0, G_N_ELEMENTS (properties))];
  edit.value = g_rand_boolean (rand) ? g_rand_int_range (rand, 0, 300) : 0;
  edit.seed = g_rand_int (rand);
  return edit;
}

/* Wanders to and fro making edits, and compares with a plain run from the start. */
static void
test_back_and_forth (void)
{
  enum
  {
    N_EDITS = 40
  };
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);
  g_autoptr (WgImage) picture = test_noise (rand, 32, 16);

  for (WgSimKind kind = WG_SIM_WET; kind <= WG_SIM_ANIMATION; kind++)
    {
      g_autoptr (WgSimSpec) spec = test_random_spec (rand, kind, 32, 16, 12);
      g_autoptr (WgTimeline) timeline = test_timeline (spec);
      g_autoptr (WgSimState) loaded = wg_sim_state_new (&spec, 1, 1, WG_ENGINE_UT436, NULL);
      WgSimEdit edits[N_EDITS];
      guint steps[N_EDITS];

      for (guint n = 0; n < N_EDITS; n++)
        {
          g_autoptr (WgSimState) plain = wg_sim_state_copy (loaded);
          guint target = g_rand_int_range (rand, 0, 900);
          guint8 history[WG_HISTORY_STEPS], cells[900];

          /* Half of the edits fall on checkpoints. */
          steps[n] = n % 2 ? g_rand_int_range (rand, 0, 800) : 128 * g_rand_int_range (rand, 0, 6);
          edits[n] = make_edit (rand, picture);
          test_seek (timeline, steps[n]);
          wg_timeline_edit (timeline, &edits[n]);
          if (edits[n].kind == WG_EDIT_ADD)
            edits[n].id = WG_FIRST_ADDED_ID + n;
          test_seek (timeline, target);

          for (guint step = 0; step <= target; step++)
            {
              if (step > 0)
                wg_sim_state_step (plain, wg_kernels_get_best (), NULL);
              for (guint i = 0; i <= n; i++)
                if (steps[i] == step)
                  wg_sim_edit_apply (&edits[i], plain);
              cells[step] = wg_stage_read_cell (WG_STAGE_PLANE_A, plain->textures[0], n / 8, 3);
            }
          test_assert_same_state (wg_timeline_get_state (timeline), plain);

          guint count = wg_timeline_get_history (timeline, WG_STAGE_PLANE_A, n / 8, 3, history);
          guint expected = MIN (target + 1, WG_HISTORY_STEPS);
          g_assert_cmpmem (history, count, cells + target + 1 - expected, expected);
          test_seek (timeline, target / 2);
          test_seek (timeline, target);
          test_assert_same_state (wg_timeline_get_state (timeline), plain);
        }
      g_assert_cmpuint (wg_timeline_count_edits (timeline), ==, N_EDITS);
      wg_timeline_reset (timeline);
      g_assert_cmpuint (wg_timeline_count_edits (timeline), ==, 0);
      test_assert_same_state (wg_timeline_get_state (timeline), loaded);
    }
}

static void
test_far_and_cheap (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (2);
  g_autoptr (WgSimSpec) spec = test_random_spec (rand, WG_SIM_FIRE, 16, 16, 2);
  guint8 history[WG_HISTORY_STEPS];
  WgProgress progress = { 0 };

  /* Empty slots make checkpoints large, so that they must be thinned, while steps stay quick. */
  wg_sim_spec_set (spec, WG_SIM_SPARKS_LIMIT, 12000);

  g_autoptr (WgTimeline) timeline = test_timeline (spec);
  g_assert_true (wg_timeline_seek (timeline, 100000, &progress, NULL));
  g_assert_cmpint (progress.done, ==, 100000);
  g_assert_cmpint (progress.total, ==, 100000);

  g_autoptr (WgSimState) end = wg_sim_state_copy (wg_timeline_get_state (timeline));
  for (guint from = 100000; from > 2000; from /= 3)
    {
      test_seek (timeline, from);
      wg_timeline_get_history (timeline, WG_STAGE_RESULT, 1, 1, history);
      for (guint step = from - 1; step > from - 1300; step--)
        {
          guint64 before = wg_timeline_count_steps_run (timeline);

          test_seek (timeline, step);
          wg_timeline_get_history (timeline, WG_STAGE_RESULT, 1, 1, history);
          g_assert_cmpuint (wg_timeline_count_steps_run (timeline) - before, <=, 96);
          g_assert_cmpuint (wg_timeline_count_checkpoint_bytes (timeline), <=, WG_CHECKPOINT_BYTES);
        }
    }
  test_seek (timeline, 100000);
  test_assert_same_state (wg_timeline_get_state (timeline), end);
}

static void
test_cancelling (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (3);
  g_autoptr (WgSimSpec) spec = test_random_spec (rand, WG_SIM_WAVE, 16, 16, 4);
  g_autoptr (WgTimeline) timeline = test_timeline (spec);
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();

  test_seek (timeline, 5);
  g_cancellable_cancel (cancellable);
  g_assert_false (wg_timeline_seek (timeline, 5000, NULL, cancellable));
  g_assert_cmpuint (wg_timeline_get_step (timeline), ==, 5);
}

static void
test_playing (void)
{
  static const struct
  {
    int prime, max_rate, time_method;
    guint steps;
    const char *sentence;
  } cases[] = {
    { 0, 0, 0, 60, "60 steps a second" },
    { 20, 30, 0, 50, "20 steps before" },
    { 0, 25, 0, 20, "give 20 steps" },
    { 9, 5, 1, 120, "clock" },
  };
  g_autoptr (GRand) rand = g_rand_new_with_seed (4);

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (WgSimSpec) spec = test_random_spec (rand, WG_SIM_ICE, 8, 8, 0);

      wg_sim_spec_set (spec, WG_SIM_PRIME_COUNT, cases[i].prime);
      wg_sim_spec_set (spec, WG_SIM_MAX_FRAME_RATE, cases[i].max_rate);
      wg_sim_spec_set (spec, WG_SIM_TIME_METHOD, cases[i].time_method);

      g_autoptr (WgTimeline) timeline = test_timeline (spec);
      g_autofree char *sentence = wg_schedule_describe (wg_timeline_get_schedule (timeline));

      /* One second on a 144 Hz display. */
      for (int frame = 0; frame < 144; frame++)
        wg_timeline_advance (timeline, 1.0 / 144);
      g_assert_cmpuint (wg_timeline_get_step (timeline), ==, cases[i].steps);
      test_assert_contains (sentence, cases[i].sentence);
    }
}

static void
assert_explained (WgSimFrame *frame)
{
  WgImage *result = wg_sim_frame_get_image (frame, WG_STAGE_RESULT, FALSE);
  int e = frame->advanced == WG_STAGE_PLANE_B;

  for (int y = 0; y < result->height; y++)
    for (int x = 0; x < result->width; x++)
      {
        g_autoptr (GArray) lines = wg_sim_frame_explain (frame, x, y);
        const WgExplainLine *line = (WgExplainLine *) lines->data, *last = line + lines->len - 1;

        g_assert_cmpint (last[-1].value, ==, result->indices[y * result->width + x]);
        g_assert_cmphex (last->value, ==, wg_image_get_colour (result, x, y));
        if (frame->advanced == WG_STAGE_RESULT)
          continue;
        g_assert_cmpint (line[1].value, ==,
                         wg_sim_frame_get_value (frame, frame->advanced,
                                                 (x + 1 - e) % result->width / 2,
                                                 (y + 1 - e) % result->height / 2));
        if (frame->sim->kind == WG_SIM_WET)
          g_assert_cmpint (last[-2].value, ==,
                           wg_sim_frame_get_value (frame, WG_STAGE_DISPLACEMENT, x, y));
        else
          g_assert_cmpint (last[-1].value, ==,
                           frame->trace.midway
                               ->table[wg_sim_frame_get_value (frame, WG_STAGE_LIGHT_INDEX, x, y)]);
      }
}

static void
test_explanations (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (5);
  g_autoptr (WgImage) other = test_noise (rand, 16, 16);

  for (int round = 0; round < 60; round++)
    {
      WgSimKind kind = round % 5;
      g_autoptr (WgSimSpec) spec = test_random_spec (rand, kind, 32, 16, 10);
      g_autoptr (WgSimSpec) input = test_random_spec (rand, WG_SIM_FIRE, 32, 16, 40);

      if (round % 2 && spec->inputs[WG_SIM_SOURCE].name != NULL)
        wg_sim_input_set (&spec->inputs[WG_SIM_SOURCE], "Fire", NULL, 1);

      g_autoptr (WgTimeline) timeline =
          wg_timeline_new ((WgSimSpec *[]){ spec, input }, 2, 1, round / 10 % WG_N_ENGINES, NULL);
      wg_timeline_edit (timeline,
                        &(WgSimEdit){ WG_EDIT_ADD, .x = 3, .y = 4, .type = WG_SPARK_STARS });
      for (int step = 33; step >= 0; step -= 11)
        {
          test_seek (timeline, step);
          /* Neither may make the calculation of the step that is shown come out wrong. */
          wg_timeline_edit (timeline, &(WgSimEdit){ WG_EDIT_PROPERTY, .property = WG_SIM_WAVE_AMP,
                                                    .value = 200 - step });
          if (step == 22)
            wg_timeline_edit (timeline,
                              &(WgSimEdit){ WG_EDIT_SOURCE, .name = "Other", .picture = other });

          g_autoptr (WgSimFrame) frame = wg_timeline_dup_frame (timeline);
          test_seek (timeline, 50);
          assert_explained (frame);
        }
    }
}

static void
test_stages (void)
{
  static const char *const expected[] = {
    "plane-a plane-b displacement source result change ",
    "plane-a plane-b light-index result change ",
    "sparks result change ",
    "glass source result change ",
    "result change ",
  };
  g_autoptr (GRand) rand = g_rand_new_with_seed (6);

  for (WgSimKind kind = WG_SIM_WET; kind <= WG_SIM_ANIMATION; kind++)
    {
      g_autoptr (WgSimSpec) spec = test_random_spec (rand, kind, 32, 16, 10);
      g_autoptr (WgTimeline) timeline = test_timeline (spec);
      g_autoptr (GString) names = g_string_new (NULL);
      int table[WG_RENDER_TABLE_SIZE];

      test_seek (timeline, 9);
      g_autoptr (WgSimFrame) frame = wg_timeline_dup_frame (timeline);
      test_seek (timeline, 8);
      g_autoptr (WgSimFrame) before = wg_timeline_dup_frame (timeline);

      for (guint i = 0; i < frame->n_stages; i++)
        {
          WgStage stage = frame->stages[i];
          WgImage *image = wg_sim_frame_get_image (frame, stage, FALSE);

          g_string_append_printf (names, "%s ", wg_stage_get_name (stage));
          g_assert_cmpint (image->width, ==, wg_stage_is_plane (stage) ? 16 : 32);
          g_assert_cmpint (wg_sim_frame_get_image (frame, stage, TRUE) != image, ==,
                           wg_stage_is_plane (stage));
        }
      g_assert_cmpstr (names->str, ==, expected[kind]);
      g_assert_cmpint (wg_sim_frame_get_render_table (frame, table), ==, kind <= WG_SIM_FIRE);
      for (int x = 0; x < 32 && kind != WG_SIM_ANIMATION; x++)
        g_assert_cmpint (wg_sim_frame_get_value (frame, WG_STAGE_CHANGE, x, 5), ==,
                         wg_sim_frame_get_value (frame, WG_STAGE_RESULT, x, 5) -
                             wg_sim_frame_get_value (before, WG_STAGE_RESULT, x, 5));
    }
}

static GArray *
edit_and_list (WgTimeline *timeline, WgSimEdit edit)
{
  wg_timeline_edit (timeline, &edit);
  test_seek (timeline, wg_timeline_get_step (timeline) + 1);

  g_autoptr (WgSimFrame) frame = wg_timeline_dup_frame (timeline);
  return wg_sim_frame_list_slots (frame);
}

#define ROW(rows, index) g_array_index (rows, WgSlotRow, index)

static void
test_rows (void)
{
  g_autoptr (WgSource) source = test_source ("0123456789ABCDEF", 16);
  g_autoptr (WgSimSpec) spec = wg_sim_spec_new (WG_SIM_WAVE, "Wave", 16, 16);

  wg_sim_spec_set (spec, WG_SIM_NUM_DROPS, 2);
  for (int i = 0; i < 2; i++)
    wg_sim_spec_set_slot (spec, i, &(WgSlot){ .type = 1, .x = i + 1, .d = 10 },
                          &(WgLocation){ source, 8L * i, 8 });

  g_autoptr (WgTimeline) timeline = test_timeline (spec);
  g_autoptr (GArray) solo = edit_and_list (timeline, (WgSimEdit){ WG_EDIT_SOLO, .id = 2 });
  g_assert_cmpstr (ROW (solo, 0).type_name, ==, "PhaseSpot");
  g_assert_true (ROW (solo, 0).off);
  g_assert_cmpint (ROW (solo, 0).slot.depth, ==, 0);
  g_assert_cmpint (ROW (solo, 1).slot.depth, ==, 10);

  g_autoptr (GArray) all = edit_and_list (timeline, (WgSimEdit){ WG_EDIT_SWITCH, .off = FALSE });
  g_assert_cmpint (ROW (all, 0).slot.depth, ==, 10);

  g_autoptr (GArray) deleted = edit_and_list (timeline, (WgSimEdit){ WG_EDIT_ERASE, .id = 1 });
  g_assert_cmpuint (deleted->len, ==, 1);
  g_assert_cmpint (ROW (deleted, 0).x, ==, 4);
  g_assert_cmpuint (ROW (deleted, 0).location.offset, ==, 8);

  g_autoptr (GArray) added =
      edit_and_list (timeline, (WgSimEdit){ WG_EDIT_ADD, .x = 9, .y = 6, .type = 0x12 });
  g_assert_cmpint (ROW (added, 1).y, ==, 6);
  g_assert_cmpint (ROW (added, 1).stored_index, ==, WG_SIM_NONE);
  g_assert_null (ROW (added, 1).location.source);

  wg_timeline_edit (timeline, &(WgSimEdit){ WG_EDIT_RIPPLE, .x = 12, .y = 12 });
  wg_timeline_edit (timeline,
                    &(WgSimEdit){ WG_EDIT_PROPERTY, .property = WG_SIM_WAVE_AMP, .value = 999 });

  g_autoptr (WgSimFrame) frame = wg_timeline_dup_frame (timeline);
  g_autoptr (GArray) properties = wg_sim_frame_list_properties (frame);
  g_assert_cmpint (wg_sim_frame_get_value (frame, WG_STAGE_PLANE_A, 6, 6), ==, 0);
  g_assert_cmpstr (g_array_index (properties, WgPropertyRow, 0).info->name, ==, "WaveAmp");
  g_assert_cmpint (g_array_index (properties, WgPropertyRow, 0).value, ==, 255);
  g_assert_cmpint (g_array_index (properties, WgPropertyRow, 0).stored_value, ==, 0);
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/timeline/back-and-forth", test_back_and_forth);
  g_test_add_func ("/timeline/far-and-cheap", test_far_and_cheap);
  g_test_add_func ("/timeline/cancelling", test_cancelling);
  g_test_add_func ("/timeline/playing", test_playing);
  g_test_add_func ("/frame/explanations", test_explanations);
  g_test_add_func ("/frame/stages", test_stages);
  g_test_add_func ("/frame/rows", test_rows);
  return g_test_run ();
}
