/* Saved states and animated PNG. */
#include "image/png/wg-png.h"
#include "support/test-sim.h"
#include "support/test-support.h"
#include "unreal/water/wg-sim-export.h"
#include "unreal/water/wg-state-file.h"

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
  for (int round = 0; round < 5 * WG_N_ENGINES; round++)
    {
      WgSimKind kind = round % 5;
      g_autoptr (WgTimeline) saved = test_small_timeline (kind, round / 5);
      g_autoptr (WgTimeline) loaded = test_small_timeline (kind, WG_ENGINE_UT451_LINUX);

      test_seek (saved, 7);
      wg_timeline_edit (saved, &(WgSimEdit){ WG_EDIT_SOURCE });
      wg_timeline_edit (saved, &(WgSimEdit){ WG_EDIT_SWITCH, .id = 3, .off = TRUE });
      wg_timeline_edit (saved, &(WgSimEdit){ WG_EDIT_ADD, .x = 5, .y = 5, .type = 5 });
      if (kind <= WG_SIM_FIRE)
        wg_timeline_edit (saved, &(WgSimEdit){ WG_EDIT_PROPERTY,
                                               .property = kind == WG_SIM_FIRE ? WG_SIM_RENDER_HEAT
                                                                               : WG_SIM_WAVE_AMP,
                                               .value = 222 });
      test_save_step (saved, 20, WG_SIM_AS_STATE, "state.json");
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
  g_autoptr (WgTimeline) timeline = wg_timeline_new (&spec, 1, 1, WG_ENGINE_UT469, NULL);

  start_from (timeline,
              g_test_get_filename (G_TEST_DIST, "tests", "unreal", "state-version-1.json", NULL));
  g_assert_cmpuint (wg_timeline_get_step (timeline), ==, 41);
  g_assert_cmpint (wg_timeline_get_state (timeline)->engine, ==, WG_ENGINE_UT436);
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

/* This file too stays as it is. It is the one above, under 469 and with a random position of 9. */
static void
test_version_2 (void)
{
  g_autoptr (WgSimSpec) spec = wg_sim_spec_new (WG_SIM_WET, "Wet", 8, 8);
  g_autoptr (WgTimeline) timeline = test_timeline (spec);

  start_from (timeline,
              g_test_get_filename (G_TEST_DIST, "tests", "unreal", "state-version-2.json", NULL));
  test_seek (timeline, 42);

  const WgSimState *state = wg_timeline_get_state (timeline);
  g_assert_cmpint (state->engine, ==, WG_ENGINE_UT469);
  g_assert_cmpint (state->random.position, ==, 9);
  g_assert_cmpint (state->textures[0]->pixels[2 * 8 + 4], ==, 2 * 8 + 5);

  /* A state that names no version and no build goes on under the present one. */
  start_from (timeline, test_write_text ("bare.json", "{\"phase\": 3}"));
  g_assert_cmpint (wg_timeline_get_state (timeline)->engine, ==, WG_ENGINE_UT469);
}

static void
test_bad_states (void)
{
  static const char *const cases[][2] = {
    { "", "not a saved state" },
    { "[1]", "one JSON object" },
    { "{\"pixels\"", "not a saved state" },
    { "{}", "none of the members" },
    { "{\"version\": 3}", "later Waterglass" },
    { "{\"engine\": \"ut2004\", \"phase\": 1}", "one of ut436|" },
    { "{\"engine\": \"ut469\", \"random_pos\": 64}", "less than 64" },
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
  g_autoptr (WgTimeline) timeline = test_small_timeline (WG_SIM_WET, WG_ENGINE_UT436);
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

static guint32
get_u32 (const guint8 *bytes)
{
  return (guint32) bytes[0] << 24 | bytes[1] << 16 | bytes[2] << 8 | bytes[3];
}

/* Each frame's data, put into a plain PNG under the same header, must be that step's picture. */
static void
check_animation (WgSimKind kind)
{
  g_autoptr (WgTimeline) timeline = test_small_timeline (kind, WG_ENGINE_UT436);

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
  g_test_add_func ("/states/version-2", test_version_2);
  g_test_add_func ("/states/bad", test_bad_states);
  g_test_add_func ("/animation/png", test_animated_png);
  return g_test_run ();
}
