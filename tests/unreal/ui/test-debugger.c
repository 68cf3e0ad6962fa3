/* The simulation page on the sample game. What is on screen is held against the command line. */
#include "shell/panes/wg-hex-view.h"
#include "support/test-cli.h"
#include "support/test-input.h"
#include "support/test-window.h"
#include "unreal/water/ui/wg-sim-page.h"

#define SIDE 256

static const char *
get_package (void)
{
  return test_sample ("Textures/Elements.utx");
}

static WgDebugger *
get_debugger (WgWindow *window)
{
  return wg_sim_page_get_debugger (WG_SIM_PAGE (wg_window_get_page (window)));
}

static WgSimFrame *
get_frame (WgWindow *window)
{
  return wg_debugger_get_scene (get_debugger (window))->frame;
}

static void
wait_for_frame (WgWindow *window)
{
  test_wait_for (get_frame (window) != NULL &&
                 !wg_playback_is_busy (wg_debugger_get_playback (get_debugger (window))));
  test_settle (window);
}

static void
act (WgWindow *window, const char *action)
{
  test_act (window, action);
  wait_for_frame (window);
}

static WgWindow *
open_paused (const char *key)
{
  WgWindow *window = test_window_open (test_sample (""), key);

  wait_for_frame (window);
  return window;
}

static void
use_file (WgWindow *window, const char *kind, const char *path)
{
  g_autofree char *action = g_strdup_printf ("sim-file-at(('%s', '%s'))", kind, path);

  act (window, action);
}

static char *
hash_result (WgWindow *window)
{
  return test_hash_image (wg_sim_frame_get_image (get_frame (window), WG_STAGE_RESULT, FALSE));
}

static void
assert_screen_shows_step (WgWindow *window, const char *step)
{
  test_expect (0, test_run ("simulate", get_package (), "Water.Pool", "--steps", step, "-o",
                            test_path ("step.png")));
  g_autoptr (WgImage) expected = test_load_png (test_path ("step.png"));

  g_assert_cmpuint (get_frame (window)->step, ==, g_ascii_strtoull (step, NULL, 10));
  for (int y = 1; y < SIDE; y += 11)
    for (int x = 2; x < SIDE; x += 7)
      {
        graphene_point_t point = test_locate (window, (WgSpot){ WG_STAGE_RESULT, x, y });

        g_assert_cmphex (test_screen_pixel (test_viewport (window), &point), ==,
                         wg_image_get_colour (expected, x, y));
      }
}

static void
test_step_and_rewind (void)
{
  WgWindow *window = open_paused ("Elements.Water.Pool");

  /* Animations are off, so it stands at its thumbnail's step. */
  g_assert_cmpstr (test_state (window, "play"), ==, "false");
  assert_screen_shows_step (window, "160");
  g_assert_nonnull (test_find_text (window, "Not verified for this game"));

  act (window, "zoom-fit");
  test_click (test_viewport (window), &GRAPHENE_POINT_INIT (2, 2), GDK_BUTTON_SECONDARY);
  test_press (window, "period period period");
  wait_for_frame (window);
  assert_screen_shows_step (window, "163");
  test_press (window, "comma");
  wait_for_frame (window);
  assert_screen_shows_step (window, "162");
  test_press (window, "ctrl+g 5 0 0 0 Return");
  wait_for_frame (window);
  assert_screen_shows_step (window, "5000");
  test_click (test_find_text (window, "WetTexture"), NULL, GDK_BUTTON_PRIMARY);
  test_press (window, "space");
  g_assert_cmpstr (test_state (window, "play"), ==, "true");
  act (window, "seek(47)");
  assert_screen_shows_step (window, "47");
}

static void
test_sample_opens_rippling (void)
{
  WgWindow *window = test_window_open (NULL, NULL);

  g_object_set (gtk_settings_get_default (), "gtk-enable-animations", TRUE, NULL);
  test_act (window, "open-sample");
  g_object_set (gtk_settings_get_default (), "gtk-enable-animations", FALSE, NULL);
  test_wait_for (get_frame (window) != NULL && get_frame (window)->step > 165);

  test_click (test_find_text (window, "Explain a Pixel"), NULL, GDK_BUTTON_PRIMARY);
  test_wait_for (test_find_text (window, "Water table entry") != NULL);
  g_assert_cmpstr (test_state (window, "play"), ==, "false");
  test_assert_contains (test_probe_text (window), "Plane A");
  test_act (window, "dismiss-tips");
  g_assert_null (test_find_text (window, "Things to try"));
}

static void
test_edits_replay_and_reset (void)
{
  WgWindow *window = open_paused ("Elements.Water.Pool");

  act (window, "seek(170)");
  g_autofree char *untouched = hash_result (window);
  act (window, "seek(160)");
  test_click (test_find_text (window, "Ripple"), NULL, GDK_BUTTON_PRIMARY);
  graphene_point_t point = test_locate (window, (WgSpot){ WG_STAGE_RESULT, 100, 90 });
  test_click (test_viewport (window), &point, GDK_BUTTON_PRIMARY);
  act (window, "set-property(('WaveAmp', 200.0))");
  act (window, "seek(170)");
  g_autofree char *edited = hash_result (window);
  g_assert_cmpuint (
      wg_playback_get_state (wg_debugger_get_playback (get_debugger (window)))->n_edits, ==, 2);
  g_assert_cmpstr (edited, !=, untouched);

  act (window, "seek(3)");
  act (window, "seek(170)");
  g_autofree char *replayed = hash_result (window);
  g_assert_cmpstr (replayed, ==, edited);

  act (window, "select('Elements.Water.Moonlit')");
  act (window, "back");
  g_autofree char *revisited = hash_result (window);
  g_assert_cmpstr (revisited, ==, edited);

  use_file (window, "state", test_path ("state.json"));
  test_wait_for (test_find_text (window, "Saved state.json") != NULL);
  act (window, "reset");
  g_autofree char *reset = hash_result (window);
  g_assert_cmpstr (reset, ==, untouched);
  use_file (window, "load", test_path ("state.json"));
  g_autofree char *loaded = hash_result (window);
  g_assert_cmpstr (loaded, ==, edited);
}

static void
test_drops (void)
{
  WgWindow *window = open_paused ("Elements.Water.Pool");
  g_autoptr (GArray) before = wg_sim_frame_list_slots (get_frame (window));
  const WgSlotRow *second = &g_array_index (before, WgSlotRow, 1);

  act (window, "markers");
  graphene_point_t point = test_locate (window, (WgSpot){ WG_STAGE_RESULT, second->x, second->y });
  test_click (test_viewport (window), &point, GDK_BUTTON_PRIMARY);
  g_assert_nonnull (test_find_text (window, second->type_name));
  test_click (test_find_text (window, "Bytes"), NULL, GDK_BUTTON_PRIMARY);
  g_assert_cmpuint (wg_hex_view_get_selected (test_find (window, WG_TYPE_HEX_VIEW)).offset, ==,
                    second->location.offset);

  act (window, "solo-slot");
  g_autoptr (GArray) soloed = wg_sim_frame_list_slots (get_frame (window));
  for (guint i = 0; i < soloed->len; i++)
    g_assert_cmpint (g_array_index (soloed, WgSlotRow, i).off, ==, i != 1);
  act (window, "delete-slot");
  g_assert_cmpint (get_frame (window)->sim->n_live, ==, before->len - 1);
  act (window, "add-slot((20, 30))");
  g_assert_cmpint (get_frame (window)->sim->n_live, ==, before->len);
}

static void
test_compare_with_frames (void)
{
  WgWindow *window = open_paused ("Elements.Water.Pool");

  test_expect (0, test_run ("simulate", get_package (), "Water.Pool", "--steps", "9", "--every",
                            "3", "--as", "indices", "-o", test_path ("mine")));
  g_autoptr (GBytes) right = test_read (test_path ("mine/6.raw"));
  test_take ("mine/6.raw",
             test_patch (right, 40 * SIDE + 7,
                         ~((const guint8 *) g_bytes_get_data (right, NULL))[40 * SIDE + 7]));

  use_file (window, "against", test_path ("mine"));
  test_wait_for (wg_debugger_get_comparison (get_debugger (window)) != NULL);
  wait_for_frame (window);
  g_assert_cmpuint (get_frame (window)->step, ==, 6);
  test_assert_contains (test_probe_text (window), "x 7   y 40   Ours");
  g_assert_nonnull (test_find_text (window, "Pixel 7, 40 at Step 6"));
  act (window, "step-forward");
  g_assert_null (wg_debugger_get_comparison (get_debugger (window)));
}

static void
test_film_strip (void)
{
  WgWindow *window = test_window_open (test_sample (""), "Elements.Beacon.Rune_A00");

  act (window, "page('animation')");
  graphene_point_t point = test_locate (window, (WgSpot){ WG_PANEL_FILM + 3, 30, 30 });
  test_click (test_viewport (window), &point, GDK_BUTTON_PRIMARY);
  wait_for_frame (window);
  g_assert_cmpuint (get_frame (window)->sim->film_index, ==, 3);
  test_assert_contains (test_probe_text (window), "Rune_A03");
}

/* The pool's source is in another package, which is left behind. */
static void
test_missing_source (void)
{
  g_autoptr (GBytes) package = test_read (get_package ());
  WgWindow *window = test_window_open (test_write ("Elements.utx", package), "Water.Pool");

  wait_for_frame (window);
  g_assert_nonnull (test_find_text (window, "Bathhouse"));
  test_click (test_find_text (window, "Run Over a Test Pattern"), NULL, GDK_BUTTON_PRIMARY);
  wait_for_frame (window);
  g_assert_true (wg_sim_runs (get_frame (window)->sim));
  g_assert_nonnull (test_find_text (window, "test pattern"));
}

static void
test_every_kind_and_leaving_midway (void)
{
  static const char *const selections[] = { "select('Elements.Water.Moonlit')",
                                            "select('Elements.Fire.Hearth')",
                                            "select('Elements.Ice.Glacier')" };
  WgWindow *window = open_paused ("Elements.Water.Pool");

  for (gsize i = 0; i < G_N_ELEMENTS (selections); i++)
    {
      test_act (window, "seek(100000)");
      act (window, selections[i]);
      act (window, "stage('all')");
      act (window, "explain((9, 9))");
      g_assert_nonnull (test_find_text (window, "Palette entry"));
    }
  test_act (window, "seek(100000)");
}

static guint
count_edits (WgWindow *window)
{
  return wg_playback_get_state (wg_debugger_get_playback (get_debugger (window)))->n_edits;
}

static void
compare_with (WgWindow *window, const char *kind, const char *folder)
{
  use_file (window, kind, test_path (folder));
  test_wait_for (wg_debugger_get_comparison (get_debugger (window)) != NULL);
  wait_for_frame (window);
}

static void
test_comparison_leaves_edits_out (void)
{
  WgWindow *window = open_paused ("Elements.Water.Pool");

  test_expect (0, test_run ("simulate", get_package (), "Water.Pool", "--steps", "30", "--every",
                            "10", "--as", "indices", "-o", test_path ("mine")));
  act (window, "seek(30)");
  g_autofree char *untouched = hash_result (window);
  act (window, "seek(12)");
  act (window, "ripple((100, 90))");
  act (window, "seek(30)");
  g_autofree char *edited = hash_result (window);
  g_assert_cmpstr (edited, !=, untouched);

  /* A comparison that fails changes nothing. */
  use_file (window, "against", test_path ("."));
  test_wait_for (test_find_text (window, "nothing to compare") != NULL);
  act (window, "seek(30)");
  g_autofree char *after_failure = hash_result (window);
  g_assert_cmpstr (after_failure, ==, edited);

  compare_with (window, "against", "mine");
  g_assert_null (wg_debugger_get_comparison (get_debugger (window))->first);
  act (window, "seek(3)");
  act (window, "seek(30)");
  g_autofree char *compared = hash_result (window);
  g_assert_cmpstr (compared, ==, untouched);

  test_click (test_find_text (window, "Restore Edits"), NULL, GDK_BUTTON_PRIMARY);
  wait_for_frame (window);
  g_autofree char *restored = hash_result (window);
  g_assert_cmpstr (restored, ==, edited);
  g_assert_null (test_find_text (window, "Restore Edits"));

  compare_with (window, "against-edited", "mine");
  g_assert_cmpuint (wg_debugger_get_comparison (get_debugger (window))->first->step, ==, 20);
  g_assert_nonnull (test_find_text (window, "includes your edits"));
  g_assert_cmpuint (count_edits (window), ==, 1);
}

static void
test_click_explains (void)
{
  WgWindow *window = open_paused ("Elements.Water.Pool");
  graphene_point_t point = test_locate (window, (WgSpot){ WG_STAGE_RESULT, 100, 90 });

  test_act (window, "play");
  test_click (test_viewport (window), &point, GDK_BUTTON_PRIMARY);
  act (window, "seek(200)");
  g_assert_cmpuint (count_edits (window), ==, 0);
  g_assert_nonnull (test_find_text (window, "Pixel 100, 90"));
}

int
main (int argc, char **argv)
{
  test_window_init (&argc, &argv);
  /* Out of the picture, whose pixels are read from the screen. */
  test_input_move (1, 1);
  g_test_add_func ("/debugger/step-and-rewind", test_step_and_rewind);
  g_test_add_func ("/debugger/sample-opens-rippling", test_sample_opens_rippling);
  g_test_add_func ("/debugger/edits-replay-and-reset", test_edits_replay_and_reset);
  g_test_add_func ("/debugger/drops", test_drops);
  g_test_add_func ("/debugger/compare-with-frames", test_compare_with_frames);
  g_test_add_func ("/debugger/film-strip", test_film_strip);
  g_test_add_func ("/debugger/missing-source", test_missing_source);
  g_test_add_func ("/debugger/every-kind-and-leaving-midway", test_every_kind_and_leaving_midway);
  g_test_add_func ("/debugger/comparison-leaves-edits-out", test_comparison_leaves_edits_out);
  g_test_add_func ("/debugger/click-explains", test_click_explains);
  return g_test_run ();
}
