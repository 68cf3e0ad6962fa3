/* Saved states, animated PNG, and comparing with a folder. */
#include "image/png/wg-png.h"
#include "support/test-sim.h"
#include "support/test-support.h"
#include "unreal/water/wg-sim-against.h"
#include "unreal/water/wg-sim-export.h"
#include "unreal/water/wg-state-file.h"

static WgTimeline *
new_timeline (WgSimKind kind)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (kind);
  g_autoptr (WgSimSpec) spec = test_random_spec (rand, kind, 16, 8, kind < WG_SIM_ICE ? 9 : 0);
  g_autoptr (WgSimSpec) fire = test_random_spec (rand, WG_SIM_FIRE, 16, 8, 9);

  if (kind == WG_SIM_ICE)
    wg_sim_input_set (&spec->inputs[WG_SIM_GLASS], "Fire", NULL, 1);
  return wg_timeline_new ((WgSimSpec *[]){ spec, fire }, kind == WG_SIM_ICE ? 2 : 1, 1, NULL);
}

static void
save (WgTimeline *timeline, guint step, WgSimForm form, const char *relative)
{
  test_seek (timeline, step);

  g_autoptr (WgSimFrame) frame = wg_timeline_dup_frame (timeline);
  g_assert_true (wg_sim_export_frame (frame, form, test_path (relative), NULL));
}

static void
start_from (WgTimeline *timeline, const char *path)
{
  g_autoptr (GError) error = NULL;
  WgSimState *state = wg_state_file_load (wg_timeline_get_state (timeline), path, &error);

  g_assert_no_error (error);
  wg_timeline_start_from (timeline, state);
}

static void
test_state_loads_again (void)
{
  for (WgSimKind kind = WG_SIM_WET; kind <= WG_SIM_ANIMATION; kind++)
    {
      g_autoptr (WgTimeline) saved = new_timeline (kind);
      g_autoptr (WgTimeline) loaded = new_timeline (kind);

      test_seek (saved, 7);
      wg_timeline_edit (saved, &(WgSimEdit){ WG_EDIT_SOURCE });
      wg_timeline_edit (saved, &(WgSimEdit){ WG_EDIT_SWITCH, .id = 3, .off = TRUE });
      wg_timeline_edit (saved, &(WgSimEdit){ WG_EDIT_ADD, .x = 5, .y = 5, .type = 5 });
      if (kind <= WG_SIM_FIRE)
        wg_timeline_edit (saved, &(WgSimEdit){ WG_EDIT_PROPERTY,
                                               .property = kind == WG_SIM_FIRE ? WG_SIM_RENDER_HEAT
                                                                               : WG_SIM_WAVE_AMP,
                                               .value = 222 });
      save (saved, 20, WG_SIM_AS_STATE, "state.json");
      start_from (loaded, test_path ("state.json"));
      test_assert_same_state (wg_timeline_get_state (loaded), wg_timeline_get_state (saved));

      test_seek (saved, 300);
      test_seek (loaded, 300);
      test_assert_same_state (wg_timeline_get_state (loaded), wg_timeline_get_state (saved));
      wg_timeline_seek (loaded, 0, NULL, NULL);
      g_assert_cmpuint (wg_timeline_get_step (loaded), ==, 20);
    }
}

/* The file stays as it is for good: version 1 must always load. */
static void
test_version_1 (void)
{
  g_autoptr (WgSimSpec) spec = wg_sim_spec_new (WG_SIM_WET, "Wet", 8, 8);
  g_autoptr (WgTimeline) timeline = test_timeline (spec);

  start_from (timeline,
              g_test_get_filename (G_TEST_DIST, "tests", "unreal", "state-version-1.json", NULL));
  g_assert_cmpuint (wg_timeline_get_step (timeline), ==, 41);
  test_seek (timeline, 42);

  g_autoptr (WgSimFrame) frame = wg_timeline_dup_frame (timeline);
  g_autoptr (GArray) rows = wg_sim_frame_list_slots (frame);
  g_assert_cmpuint (frame->sim->phase, ==, 42);
  g_assert_cmpint (frame->advanced, ==, WG_STAGE_PLANE_A);
  g_assert_cmpfloat (frame->sim->properties[WG_SIM_WAVE_AMP], ==, 4);
  g_assert_cmpint (frame->state->random.position, ==, 8);
  g_assert_true (g_array_index (rows, WgSlotRow, 1).off);
  /* Its one live drop sets cell (2, 1) to 228; the slope of 100 shifts pixel (4, 2) by one. */
  g_assert_cmpint (wg_sim_frame_get_value (frame, WG_STAGE_PLANE_B, 2, 1), ==, 228);
  g_assert_cmpint (wg_sim_frame_get_value (frame, WG_STAGE_RESULT, 4, 2), ==, 2 * 8 + 5);
}

static void
test_bad_states (void)
{
  static const char *const cases[][2] = {
    { "", "not a saved state" },
    { "[1]", "one JSON object" },
    { "{\"pixels\"", "not a saved state" },
    { "{}", "none of the members" },
    { "{\"version\": 2}", "later Waterglass" },
    { "{\"format\": \"x\"}", "“format”" },
    { "{\"width\": 64, \"phase\": 1}", "Choose the texture" },
    { "{\"class\": \"Fire\"}", "Choose the texture" },
    { "{\"field\": \"80\"}", "64 bytes" },
    { "{\"parity\": 256}", "0 to 255" },
    { "{\"parity\": {}}", "0 to 255" },
    { "{\"random_pos\": 3}", "multiple of 4" },
    { "{\"drops\": [[1]]}", "8 bytes" },
    { "{\"state\": 4}", "an object" },
    { "{\"phase\": 1, \"off\": [99]}", "“off”" },
    { "{\"phase\": 1, \"others\": [{}]}", "other procedural inputs" },
    { "{\"source\": {\"width\": 99, \"pixels\": \"\"}}", "“width”" },
  };
  g_autoptr (WgTimeline) timeline = new_timeline (WG_SIM_WET);
  g_autofree char *deep = g_strnfill (1000000, '[');

  for (gsize i = 0; i <= G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (GError) error = NULL;
      const char *path =
          test_write_text ("bad.json", i < G_N_ELEMENTS (cases) ? cases[i][0] : deep);

      g_assert_null (wg_state_file_load (wg_timeline_get_state (timeline), path, &error));
      test_assert_contains (error->message,
                            i < G_N_ELEMENTS (cases) ? cases[i][1] : "not a saved state");
    }
}

static WgSimComparison *
compare (WgSimKind kind, const char *folder)
{
  g_autoptr (WgTimeline) timeline = new_timeline (kind);
  g_autoptr (GError) error = NULL;
  WgSimComparison *comparison =
      wg_sim_compare_against (timeline, test_path (folder), NULL, NULL, &error);

  g_assert_no_error (error);
  g_assert_cmpuint (wg_timeline_get_step (timeline), ==, comparison->last_step);
  return comparison;
}

static void
test_agreeing (void)
{
  for (WgSimKind kind = WG_SIM_WET; kind <= WG_SIM_ANIMATION; kind++)
    {
      g_autoptr (WgTimeline) timeline = new_timeline (kind);

      save (timeline, 0, WG_SIM_AS_STATE, "same/0.json");
      save (timeline, 9, WG_SIM_AS_INDICES, "same/0009.RAW");
      save (timeline, 10, WG_SIM_AS_PNG, "same/10.png");
      save (timeline, 100, WG_SIM_AS_STATE, "same/100.json");
      test_write_text ("same/notes.json", "?");

      g_autoptr (WgSimComparison) comparison = compare (kind, "same");
      g_assert_null (comparison->first);
      g_assert_cmpuint (comparison->n_files, ==, 4);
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
  g_autoptr (WgTimeline) timeline = new_timeline (WG_SIM_WET);

  save (timeline, 2, WG_SIM_AS_STATE, "theirs/2.json");
  save (timeline, 11, WG_SIM_AS_INDICES, "theirs/20.raw");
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

      g_autoptr (WgSimComparison) comparison = compare (WG_SIM_WET, "theirs");
      g_autofree char *sentence = wg_sim_comparison_describe (comparison);
      const WgDifference *first = comparison->first;

      g_assert_cmpuint (first->step, ==, 10);
      g_assert_cmpint (first->part, ==, part);
      g_assert_cmpint (first->x, ==, expected[part].x);
      g_assert_cmpint (first->y, ==, expected[part].y);
      g_assert_cmpfloat (first->actual, ==, *bytes[part]);
      g_assert_cmpfloat (first->expected, ==, *bytes[part] ^ 1);
      g_assert_cmpuint (first->n_differing, ==, part >= WG_PART_FIELD);
      test_assert_contains (sentence, expected[part].place);
    }

  test_write_text ("theirs/3.json", "\xEF\xBB\xBF{\"parity\": 4}\r\n");
  g_autoptr (WgSimComparison) partial = compare (WG_SIM_WET, "theirs");
  g_assert_cmpstr (partial->first->member, ==, "parity");
}

static WgSimComparison *
compare_png (const WgImage *image)
{
  g_autoptr (GBytes) bytes = wg_png_encode (image);

  test_write ("png/5.png", bytes);
  return compare (WG_SIM_WET, "png");
}

static void
test_other_pngs (void)
{
  g_autoptr (WgTimeline) timeline = new_timeline (WG_SIM_WET);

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
      g_autoptr (WgSimComparison) comparison = compare_png (same[i]);

      g_assert_null (comparison->first);
    }

  rgba->colours[19] = ours->palette[ours->indices[19] ^ 1];
  g_autoptr (WgSimComparison) comparison = compare_png (rgba);
  g_assert_cmpint (comparison->first->x, ==, 3);
  g_assert_cmpfloat (comparison->first->actual, ==, ours->indices[19] ^ 1);
}

static void
test_unusable_folders (void)
{
  g_autoptr (WgTimeline) timeline = new_timeline (WG_SIM_WET);
  g_autoptr (GError) empty = NULL;
  g_autoptr (GError) cut = NULL;

  test_write_text ("in/frame1.raw", "x");
  g_assert_null (wg_sim_compare_against (timeline, test_path ("in"), NULL, NULL, &empty));
  test_assert_contains (empty->message, "48.raw");
  test_write_text ("in/1.raw", "x");
  g_assert_null (wg_sim_compare_against (timeline, test_path ("in"), NULL, NULL, &cut));
  test_assert_contains (cut->message, "1.raw: It has 1 bytes");
}

static guint32
get_u32 (const guint8 *bytes)
{
  return (guint32) bytes[0] << 24 | bytes[1] << 16 | bytes[2] << 8 | bytes[3];
}

/* Each frame's data, put into a plain PNG under the same header, must be that step's picture. */
static void
check_animation (WgSimKind kind)
{
  g_autoptr (WgTimeline) timeline = new_timeline (kind);

  g_assert_true (
      wg_sim_export_animation (timeline, 3, 4, 2, test_path ("a.png"), NULL, NULL, NULL));

  g_autoptr (GBytes) file = test_read (test_path ("a.png"));
  const guint8 *start = g_bytes_get_data (file, NULL), *end = start + g_bytes_get_size (file);
  guint sequence = 0, n_frames = 0;
  gsize head_size = 0;

  for (const guint8 *chunk = start + 8; chunk < end; chunk += 12 + get_u32 (chunk))
    {
      gboolean is_control = memcmp (chunk + 4, "fcTL", 4) == 0,
               is_later = memcmp (chunk + 4, "fdAT", 4) == 0;
      gsize skipped = is_later ? 4 : 0;

      if (memcmp (chunk + 4, "acTL", 4) == 0)
        g_assert_cmpuint (get_u32 (chunk + 8), ==, 4);
      if (is_control || is_later)
        g_assert_cmpuint (get_u32 (chunk + 8), ==, sequence++);
      if (is_control)
        g_assert_cmpuint (get_u32 (chunk + 28), ==, 200 << 16 | 6000);
      if (memcmp (chunk + 4, "IDAT", 4) == 0)
        head_size = chunk - start;
      else if (!is_later)
        continue;

      g_autoptr (GByteArray) plain = g_byte_array_append (g_byte_array_new (), start, head_size);
      wg_png_append_chunk (plain, "IDAT", chunk + 8 + skipped, get_u32 (chunk) - skipped);
      wg_png_append_chunk (plain, "IEND", "", 0);
      test_seek (timeline, 3 + 2 * n_frames++);

      g_autoptr (WgSource) source = test_source (plain->data, plain->len);
      g_autoptr (WgPng) png = wg_png_read (source, NULL, NULL, NULL);
      g_autoptr (WgImage) decoded = wg_png_decode (png, NULL);
      g_autoptr (WgImage) picture =
          wg_sim_dup_picture (wg_timeline_get_state (timeline)->textures[0]);
      g_autofree char *actual = test_hash_image (decoded);
      g_autofree char *expected = test_hash_image (picture);
      g_assert_cmpstr (actual, ==, expected);
    }
  g_assert_cmpuint (n_frames, ==, 4);
}

static void
test_animated_png (void)
{
  check_animation (WG_SIM_WET);
  check_animation (WG_SIM_ANIMATION);
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/states/loads-again", test_state_loads_again);
  g_test_add_func ("/states/version-1", test_version_1);
  g_test_add_func ("/states/bad", test_bad_states);
  g_test_add_func ("/against/agreeing", test_agreeing);
  g_test_add_func ("/against/first-difference", test_first_difference);
  g_test_add_func ("/against/other-pngs", test_other_pngs);
  g_test_add_func ("/against/unusable-folders", test_unusable_folders);
  g_test_add_func ("/animation/png", test_animated_png);
  return g_test_run ();
}
