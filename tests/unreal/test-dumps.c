/* Comparing with a folder of someone's frames, and the usual mistakes in one. */
#include "base/wg-limits.h"
#include "image/png/wg-png.h"
#include "support/test-files.h"
#include "support/test-sim.h"
#include "support/test-support.h"
#include "unreal/water/compare/wg-hint.h"
#include "unreal/water/wg-state-file.h"

static WgComparison *
compare (WgSimKind kind, const char *folder)
{
  g_autoptr (WgTimeline) timeline = test_small_timeline (kind, WG_ENGINE_UT436);
  g_autoptr (GError) error = NULL;
  g_autoptr (WgDump) dump = wg_dump_open (test_path (folder), &error);

  g_assert_no_error (error);

  g_autoptr (WgReference) reference = wg_reference_new_for_dump (dump, (WgDumpReading){ 0 });
  return wg_comparison_run (timeline, reference, WG_MAX_SIM_STEP, FALSE, NULL, NULL);
}

static void
test_agreeing (void)
{
  for (WgSimKind kind = WG_SIM_WET; kind <= WG_SIM_ANIMATION; kind++)
    {
      g_autoptr (WgTimeline) timeline = test_small_timeline (kind, WG_ENGINE_UT436);

      test_save_step (timeline, 0, WG_SIM_AS_STATE, "same/0.json");
      test_save_step (timeline, 9, WG_SIM_AS_INDICES, "same/0009.RAW");
      test_save_step (timeline, 10, WG_SIM_AS_PNG, "same/ut99 pool-10 (final).png");
      test_save_step (timeline, 100, WG_SIM_AS_STATE, "same/100.json");
      test_save_step (timeline, 11, WG_SIM_AS_INDICES, "same/frame_0011.bin");
      test_write_text ("same/notes.json", "?");
      test_write_text ("same/._frame_0011.bin", "?");

      g_autoptr (WgComparison) comparison = compare (kind, "same");
      g_assert_null (comparison->first);
      g_assert_cmpuint (comparison->n_files, ==, 5);
      g_assert_null (comparison->first_unreadable);
    }
}

/* Spoils one more part each time, from the last to the first; the earliest one must be named. */
static void
test_first_difference (void)
{
  static const struct
  {
    int x, y;
    const char *place;
  } expected[] = {
    { 70, 0, "byte 70 of “random”" },
    { 3, 2, "byte 3 of slot 2" },
    { 11, 1, "cell (3, 1) of plane B" },
    { 5, 6, "pixel (5, 6)" },
  };
  g_autoptr (WgTimeline) timeline = test_small_timeline (WG_SIM_WET, WG_ENGINE_UT436);

  test_save_step (timeline, 2, WG_SIM_AS_STATE, "theirs/2.json");
  test_save_step (timeline, 11, WG_SIM_AS_INDICES, "theirs/20.raw");
  test_seek (timeline, 10);

  g_autoptr (WgSimState) state = wg_sim_state_copy (wg_timeline_get_state (timeline));
  WgSim *sim = state->textures[0];
  guint8 *bytes[] = { &state->random.table[70], &sim->slots[2].y, &sim->field[16 + 11],
                      &sim->pixels[6 * 16 + 5] };

  for (int part = WG_PART_PIXELS; part >= WG_PART_RANDOM; part--)
    {
      *bytes[part] ^= 1;

      g_autoptr (GBytes) file = wg_state_file_encode (state);
      test_write ("theirs/10.json", file);

      g_autoptr (WgComparison) comparison = compare (WG_SIM_WET, "theirs");
      g_autofree char *sentence = wg_step_check_describe (comparison->first);
      const WgDifference *first = &comparison->first->difference;

      g_assert_cmpuint (comparison->first->step, ==, 10);
      g_assert_cmpint (first->part, ==, part);
      g_assert_cmpint (first->x, ==, expected[part].x);
      g_assert_cmpint (first->y, ==, expected[part].y);
      g_assert_cmpfloat (first->actual, ==, *bytes[part]);
      g_assert_cmpfloat (first->expected, ==, *bytes[part] ^ 1);
      g_assert_cmpuint (first->count, ==, 1);
      test_assert_contains (sentence, expected[part].place);
    }

  test_write_text ("theirs/3.json", "\xEF\xBB\xBF{\"parity\": 4}\r\n");
  g_autoptr (WgComparison) partial = compare (WG_SIM_WET, "theirs");
  g_assert_cmpstr (partial->first->difference.member, ==, "parity");
}

static WgComparison *
compare_png (const WgImage *image)
{
  g_autoptr (GBytes) bytes = wg_png_encode (image);

  test_write ("png/5.png", bytes);
  return compare (WG_SIM_WET, "png");
}

static void
test_other_pngs (void)
{
  g_autoptr (WgTimeline) timeline = test_small_timeline (WG_SIM_WET, WG_ENGINE_UT436);

  test_seek (timeline, 5);

  g_autoptr (WgImage) ours = wg_sim_dup_picture (wg_timeline_get_state (timeline)->textures[0]);
  g_autoptr (WgImage) rgba = wg_image_to_rgba (ours);
  g_autoptr (WgImage) grey = wg_image_new_indexed (16, 8, NULL);
  g_autoptr (WgImage) reordered = wg_image_new_indexed (16, 8, NULL);

  for (int i = 0; i < 256; i++)
    {
      reordered->palette[255 - i] = ours->palette[i];
      reordered->indices[i / 2] = 255 - ours->indices[i / 2];
      grey->indices[i / 2] = ours->indices[i / 2];
    }

  const WgImage *same[] = { rgba, grey, reordered };
  for (gsize i = 0; i < G_N_ELEMENTS (same); i++)
    {
      g_autoptr (WgComparison) comparison = compare_png (same[i]);

      g_assert_null (comparison->first);
    }

  rgba->colours[19] = ours->palette[ours->indices[19] ^ 1];
  g_autoptr (WgComparison) comparison = compare_png (rgba);
  g_assert_cmpint (comparison->first->difference.x, ==, 3);
  g_assert_cmpfloat (comparison->first->difference.actual, ==, ours->indices[19] ^ 1);
}

static void
test_unusable_files (void)
{
  g_autoptr (GError) error = NULL;

  test_write_text ("in/frame.raw", "x");
  g_autoptr (WgComparison) empty = compare (WG_SIM_WET, "in");
  g_assert_cmpuint (empty->marks->len, ==, 0);

  test_write_text ("in/1.raw", "x");
  g_autoptr (WgComparison) cut = compare (WG_SIM_WET, "in");
  test_assert_contains (cut->first_unreadable->error->message, "1.raw: It has 1 bytes");

  test_write_text ("sizes/1_16x8.raw", "x");
  test_write_text ("sizes/2_16x8.raw", "x");
  test_write_text ("sizes/3_16x8.raw", "x");
  g_assert_null (wg_dump_open (test_path ("sizes"), &error));
  test_assert_contains (error->message, "would all be step 8");
}

typedef struct
{
  WgEngine engine;
  WgDumpReading reading;
  guint bad_step; /* from which on a byte is wrong, or 0 */
} Mistakes;

static void
write_dump (const char *folder, WgSimKind kind, Mistakes mistakes)
{
  g_autoptr (WgTimeline) timeline = test_small_timeline (kind, mistakes.engine);

  for (guint step = MAX (1, mistakes.reading.step_offset), last = step + 19; step <= last; step++)
    {
      g_autofree char *name =
          g_strdup_printf ("%s/frame_%04d.raw", folder, (int) step - mistakes.reading.step_offset);
      guint8 rows[8][16];

      test_seek (timeline, step);
      for (gsize y = 0; y < 8; y++)
        memcpy (rows[mistakes.reading.flipped ? 7 - y : y],
                wg_timeline_get_state (timeline)->textures[0]->pixels + 16 * y, 16);
      rows[3][3] ^= mistakes.bad_step != 0 && step >= mistakes.bad_step;
      test_take (name, g_bytes_new (rows, sizeof rows));
    }
}

static gboolean
find_hint (const char *folder, WgSimKind kind, WgHint *hint)
{
  g_autoptr (WgTimeline) timeline = test_small_timeline (kind, WG_ENGINE_UT436);
  g_autoptr (WgDump) dump = wg_dump_open (test_path (folder), NULL);
  g_autoptr (WgComparison) comparison = compare (kind, folder);

  return wg_hint_find (hint, timeline, dump, (WgDumpReading){ 0 }, comparison, NULL);
}

static void
test_hints (void)
{
  static const struct
  {
    Mistakes mistakes;
    guint n_changes;
    const char *says;
  } cases[] = {
    { { .reading = { 1 } }, 1, "numbered from 0" },
    { { .reading = { -1 } }, 1, "N − 1" },
    { { .reading = { 48 } }, 1, "N + 48" },
    { { .reading = { 0, TRUE } }, 1, "upside down" },
    { { WG_ENGINE_UT469 }, 1, "UT 469 for Linux" },
    { { WG_ENGINE_UT469, { 1, TRUE } }, 3, "every file agrees" },
    { { .reading = { 1 }, 17 }, 1, "until step 17" },
    { { .bad_step = 17 }, 0 },
    { { .bad_step = 1 }, 0 },
  };

  for (gsize i = 0; i < 2 * G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *folder = g_strdup_printf ("case-%zu", i);
      WgSimKind kind = i % 2 ? WG_SIM_FIRE : WG_SIM_WET;
      Mistakes mistakes = cases[i / 2].mistakes;
      WgHint hint;

      write_dump (folder, kind, mistakes);
      g_assert_cmpint (find_hint (folder, kind, &hint), ==, cases[i / 2].n_changes > 0);
      if (cases[i / 2].n_changes == 0)
        continue;

      g_autofree char *text = wg_hint_describe (&hint);
      g_assert_cmpuint (wg_hint_count_changes (&hint), ==, cases[i / 2].n_changes);
      g_assert_cmpint (hint.engine, ==, mistakes.engine);
      g_assert_cmpint (hint.reading.step_offset, ==, mistakes.reading.step_offset);
      g_assert_cmpint (hint.reading.flipped, ==, mistakes.reading.flipped);
      g_assert_cmpint (hint.explains_all, ==, mistakes.bad_step == 0);
      test_assert_contains (text, cases[i / 2].says);
    }
}

/* Such a state has a random position that 436 cannot have, which is a difference and no error. */
static void
test_states_of_another_build (void)
{
  g_autoptr (WgTimeline) timeline = test_small_timeline (WG_SIM_FIRE, WG_ENGINE_UT451_LINUX);
  WgHint hint;

  for (guint step = 1; step <= 9; step++)
    {
      g_autofree char *name = g_strdup_printf ("theirs/state%u.json", step);

      test_save_step (timeline, step, WG_SIM_AS_STATE, name);
    }
  g_assert_true (find_hint ("theirs", WG_SIM_FIRE, &hint));
  g_assert_true (hint.explains_all);
  g_assert_true (hint.engine == WG_ENGINE_UT451_LINUX ||
                 hint.equal_engines >> WG_ENGINE_UT451_LINUX & 1);
}

static void
test_every_step (void)
{
  g_autoptr (WgTimeline) timeline = test_small_timeline (WG_SIM_WET, WG_ENGINE_UT436);

  write_dump ("theirs", WG_SIM_WET, (Mistakes){ .bad_step = 17 });
  test_write_text ("theirs/frame_0005.raw", "half");
  test_save_step (timeline, 19, WG_SIM_AS_INDICES, "theirs/frame_0019.raw");

  g_autoptr (WgDump) dump = wg_dump_open (test_path ("theirs"), NULL);
  g_autoptr (WgReference) reference = wg_reference_new_for_dump (dump, (WgDumpReading){ 0 });
  g_autoptr (WgComparison) comparison =
      wg_comparison_run (timeline, reference, WG_MAX_SIM_STEP, TRUE, NULL, NULL);
  g_autofree char *summary = wg_comparison_summarise (comparison);

  g_assert_cmpstr (summary, ==, "3 steps of 20 differ, first at step 17. 1 step cannot be read.");
  g_assert_cmpuint (wg_comparison_find_fault (comparison, 0, 1)->step, ==, 5);
  g_assert_cmpuint (wg_comparison_find_fault (comparison, 18, 1)->step, ==, 20);
  g_assert_cmpuint (wg_comparison_find_fault (comparison, 20, -1)->step, ==, 18);
  g_assert_null (wg_comparison_find_fault (comparison, 20, 1));
}

/* A stage that their file leaves out is not shown as theirs. */
static void
test_shown_stages (void)
{
  g_autoptr (WgTimeline) timeline = test_small_timeline (WG_SIM_WET, WG_ENGINE_UT436);
  g_autofree char *field = g_strnfill (128, '8'),
                  *text = g_strdup_printf ("{\"field\": \"%s\"}", field);

  test_write_text ("theirs/0.json", text);

  g_autoptr (WgDump) dump = wg_dump_open (test_path ("theirs"), NULL);
  g_autoptr (WgReference) reference = wg_reference_new_for_dump (dump, (WgDumpReading){ 0 });
  g_autoptr (WgSimFrame) frame = wg_timeline_dup_frame (timeline);
  g_autoptr (WgStepCheck) check = wg_reference_show (reference, frame, NULL);

  g_assert_cmpuint (check->difference.count, ==, 64);
  g_assert_cmpuint (check->stages[WG_STAGE_PLANE_B].count, ==, 32);
  g_assert_cmpint (check->stages[WG_STAGE_PLANE_B].theirs->indices[0], ==, 0x88);
  g_assert_null (check->stages[WG_STAGE_RESULT].theirs);
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/dumps/agreeing", test_agreeing);
  g_test_add_func ("/dumps/first-difference", test_first_difference);
  g_test_add_func ("/dumps/other-pngs", test_other_pngs);
  g_test_add_func ("/dumps/unusable-files", test_unusable_files);
  g_test_add_func ("/dumps/hints", test_hints);
  g_test_add_func ("/dumps/states-of-another-build", test_states_of_another_build);
  g_test_add_func ("/dumps/every-step", test_every_step);
  g_test_add_func ("/dumps/shown-stages", test_shown_stages);
  return g_test_run ();
}
