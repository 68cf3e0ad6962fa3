/* The simulation page on the sample game. What is on screen is held against the command line. */
#include "sample/wg-procedural-builder.h"
#include "shell/panes/wg-hex-view.h"
#include "shell/widgets/wg-options-button.h"
#include "support/test-cli.h"
#include "support/test-input.h"
#include "support/test-sim-page.h"

#define SIDE 256

static void
assert_screen_shows_step (WgWindow *window, const char *step)
{
  test_expect (0, test_run ("simulate", test_pool_package (), "Water.Pool", "--steps", step, "-o",
                            test_path ("step.png")));
  g_autoptr (WgImage) expected = test_load_png (test_path ("step.png"));

  g_assert_cmpuint (test_sim_frame (window)->step, ==, g_ascii_strtoull (step, NULL, 10));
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
  WgWindow *window = test_sim_open ("Elements.Water.Pool");

  /* Animations are off, so it stands at its thumbnail's step. */
  g_assert_cmpstr (test_state (window, "play"), ==, "false");
  assert_screen_shows_step (window, "160");
  g_assert_nonnull (test_find_text (window, "build is unknown"));

  test_sim_act (window, "zoom-fit");
  test_click (test_viewport (window), &GRAPHENE_POINT_INIT (2, 2), GDK_BUTTON_SECONDARY);
  test_press (window, "period period period");
  test_wait_for_sim (window);
  assert_screen_shows_step (window, "163");
  test_press (window, "comma");
  test_wait_for_sim (window);
  assert_screen_shows_step (window, "162");
  test_press (window, "ctrl+g 5 0 0 0 Return");
  test_wait_for_sim (window);
  assert_screen_shows_step (window, "5000");
  test_click (test_find_text (window, "WetTexture"), NULL, GDK_BUTTON_PRIMARY);
  test_press (window, "space");
  g_assert_cmpstr (test_state (window, "play"), ==, "true");
  test_sim_act (window, "seek(47)");
  assert_screen_shows_step (window, "47");
}

static void
test_sample_opens_rippling (void)
{
  WgWindow *window = test_window_open (NULL, NULL);

  g_object_set (gtk_settings_get_default (), "gtk-enable-animations", TRUE, NULL);
  test_act (window, "open-sample");
  g_object_set (gtk_settings_get_default (), "gtk-enable-animations", FALSE, NULL);
  test_wait_for (test_sim_frame (window) != NULL && test_sim_frame (window)->step > 165);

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
  WgWindow *window = test_sim_open ("Elements.Water.Pool");

  test_sim_act (window, "seek(170)");
  g_autofree char *untouched = test_hash_result (window);
  test_sim_act (window, "seek(160)");
  test_sim_act (window, "tool('ripple')");
  graphene_point_t point = test_locate (window, (WgSpot){ WG_STAGE_RESULT, 100, 90 });
  test_click (test_viewport (window), &point, GDK_BUTTON_PRIMARY);
  test_sim_act (window, "set-property(('WaveAmp', 200.0))");
  test_sim_act (window, "seek(170)");
  g_autofree char *edited = test_hash_result (window);
  g_assert_cmpuint (
      wg_playback_get_state (wg_debugger_get_playback (test_debugger (window)))->n_edits, ==, 2);
  g_assert_cmpstr (edited, !=, untouched);

  test_sim_act (window, "seek(3)");
  test_sim_act (window, "seek(170)");
  g_autofree char *replayed = test_hash_result (window);
  g_assert_cmpstr (replayed, ==, edited);

  test_sim_act (window, "select('Elements.Water.Moonlit')");
  test_sim_act (window, "back");
  g_autofree char *revisited = test_hash_result (window);
  g_assert_cmpstr (revisited, ==, edited);

  test_sim_use_file (window, "state", test_path ("state.json"));
  test_wait_for (test_find_text (window, "Saved state.json") != NULL);
  test_sim_act (window, "reset");
  g_autofree char *reset = test_hash_result (window);
  g_assert_cmpstr (reset, ==, untouched);
  test_sim_use_file (window, "load", test_path ("state.json"));
  g_autofree char *loaded = test_hash_result (window);
  g_assert_cmpstr (loaded, ==, edited);
}

static void
test_drops (void)
{
  WgWindow *window = test_sim_open ("Elements.Water.Pool");
  g_autoptr (GArray) before = wg_sim_frame_list_slots (test_sim_frame (window));
  const WgSlotRow *second = &g_array_index (before, WgSlotRow, 1);

  test_sim_act (window, "markers");
  graphene_point_t point = test_locate (window, (WgSpot){ WG_STAGE_RESULT, second->x, second->y });
  test_click (test_viewport (window), &point, GDK_BUTTON_PRIMARY);
  g_assert_nonnull (test_find_text (window, second->type_name));
  test_click (test_find_text (window, "Bytes"), NULL, GDK_BUTTON_PRIMARY);
  g_assert_cmpuint (wg_hex_view_get_selected (test_find (window, WG_TYPE_HEX_VIEW)).offset, ==,
                    second->location.offset);

  test_sim_act (window, "solo-slot");
  g_autoptr (GArray) soloed = wg_sim_frame_list_slots (test_sim_frame (window));
  for (guint i = 0; i < soloed->len; i++)
    g_assert_cmpint (g_array_index (soloed, WgSlotRow, i).off, ==, i != 1);
  test_sim_act (window, "delete-slot");
  g_assert_cmpint (test_sim_frame (window)->sim->n_live, ==, before->len - 1);
  test_sim_act (window, "add-slot((20, 30))");
  g_assert_cmpint (test_sim_frame (window)->sim->n_live, ==, before->len);
}

static void
test_film_strip (void)
{
  WgWindow *window = test_window_open (test_sample (""), "Elements.Beacon.Rune_A00");

  test_sim_act (window, "page('animation')");
  graphene_point_t point = test_locate (window, (WgSpot){ WG_PANEL_FILM + 3, 30, 30 });
  test_click (test_viewport (window), &point, GDK_BUTTON_PRIMARY);
  test_wait_for_sim (window);
  g_assert_cmpuint (test_sim_frame (window)->sim->film_index, ==, 3);
  test_assert_contains (test_probe_text (window), "Rune_A03");
}

/* The pool's source is in another package, which is left behind. */
static void
test_missing_source (void)
{
  g_autoptr (GBytes) package = test_read (test_pool_package ());
  WgWindow *window = test_window_open (test_write ("Elements.utx", package), "Water.Pool");

  test_wait_for_sim (window);
  g_assert_nonnull (test_find_text (window, "Bathhouse"));
  test_click (test_find_control (window, "win.test-pattern"), NULL, GDK_BUTTON_PRIMARY);
  test_wait_for_sim (window);
  g_assert_true (wg_sim_runs (test_sim_frame (window)->sim));
  g_assert_nonnull (test_find_text (window, "test pattern"));
}

static void
test_ice_over_patterns (void)
{
  g_autoptr (WgPackageBuilder) builder = wg_package_builder_new (69);
  g_autoptr (WgSimSpec) spec = wg_sim_spec_new (WG_SIM_ICE, "Frost", 32, 32);

  wg_package_builder_add_procedural (builder, spec,
                                     wg_package_builder_import (builder, "Texture", "Gone.Floor"),
                                     wg_package_builder_import (builder, "Texture", "Gone.Glass"));

  WgWindow *window =
      test_window_open (test_take ("Cold.utx", wg_package_builder_finish (builder)), "Frost");
  test_wait_for_sim (window);
  g_assert_false (wg_sim_runs (test_sim_frame (window)->sim));
  g_assert_cmpstr (gtk_label_get_text (GTK_LABEL (test_find_text (window, "stays blank"))), ==,
                   "Cold.Frost stays blank without its source and its glass. Gone.Floor is in the "
                   "package Gone, which is missing. Add that package to the game’s folders.");
  test_click (test_find_control (window, "win.test-pattern"), NULL, GDK_BUTTON_PRIMARY);
  test_wait_for_sim (window);
  g_assert_true (wg_sim_runs (test_sim_frame (window)->sim));
  g_assert_nonnull (test_find_text (window, "in place of its source and its glass"));
  g_assert_cmpint (test_sim_frame (window)->sim->pixels[0], !=,
                   test_sim_frame (window)->sim->pixels[1]);
}

static void
test_engine_menu (void)
{
  WgWindow *window = test_sim_open ("Elements.Water.Pool");

  g_assert_cmpstr (test_state (window, "engine"), ==, "'ut436'");
  test_sim_act (window, "engine('ut469')");
  test_expect (0, test_run ("simulate", test_pool_package (), "Water.Pool", "--steps", "160",
                            "--engine", "ut469", "-o", test_path ("469.png")));

  g_autoptr (WgImage) picture = test_load_png (test_path ("469.png"));
  g_autofree char *expected = test_hash_image (picture), *shown = test_hash_result (window);
  g_assert_cmpstr (shown, ==, expected);

  /* The choice holds for the game's other textures, and through a reload. A state brings its own.
   */
  test_sim_act (window, "select('Elements.Fire.Hearth')");
  g_assert_cmpstr (test_state (window, "engine"), ==, "'ut469'");
  test_sim_act (window, "reload");
  g_assert_cmpstr (test_state (window, "engine"), ==, "'ut469'");
  test_sim_use_file (window, "load",
                     test_write_text ("old.json", "{\"version\": 1, \"phase\": 3}"));
  g_assert_cmpstr (test_state (window, "engine"), ==, "'ut436'");
}

/* The menu stays in sight with every stage on, and also when the tools have no room. */
static void
test_toolbar_fits (void)
{
  WgWindow *window = test_sim_open ("Elements.Water.Pool");
  GtkWidget *viewport = GTK_WIDGET (test_viewport (window));
  graphene_rect_t bounds;

  test_sim_act (window, "stage('all')");
  for (int crowding = 0; crowding <= 300; crowding += 300)
    {
      gtk_widget_set_margin_start (test_find_control (window, "win.tool"), crowding);
      test_settle (window);
      g_assert_true (gtk_widget_compute_bounds (
          test_find (wg_window_get_page (window), WG_TYPE_OPTIONS_BUTTON), viewport, &bounds));
      g_assert_cmpfloat (bounds.origin.x + bounds.size.width, <=, gtk_widget_get_width (viewport));
    }
}

static void
test_every_kind_and_leaving_midway (void)
{
  static const char *const selections[] = { "select('Elements.Water.Moonlit')",
                                            "select('Elements.Fire.Hearth')",
                                            "select('Elements.Ice.Glacier')" };
  WgWindow *window = test_sim_open ("Elements.Water.Pool");

  for (gsize i = 0; i < G_N_ELEMENTS (selections); i++)
    {
      test_act (window, "seek(100000)");
      test_sim_act (window, selections[i]);
      test_sim_act (window, "stage('all')");
      test_sim_act (window, "explain((9, 9))");
      g_assert_nonnull (test_find_text (window, "Palette entry"));
    }
  test_act (window, "seek(100000)");
}

static void
test_click_explains (void)
{
  WgWindow *window = test_sim_open ("Elements.Water.Pool");
  graphene_point_t point = test_locate (window, (WgSpot){ WG_STAGE_RESULT, 100, 90 });

  test_act (window, "play");
  test_click (test_viewport (window), &point, GDK_BUTTON_PRIMARY);
  test_sim_act (window, "seek(200)");
  g_assert_cmpuint (test_count_edits (window), ==, 0);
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
  g_test_add_func ("/debugger/film-strip", test_film_strip);
  g_test_add_func ("/debugger/missing-source", test_missing_source);
  g_test_add_func ("/debugger/ice-over-patterns", test_ice_over_patterns);
  g_test_add_func ("/debugger/engine-menu", test_engine_menu);
  g_test_add_func ("/debugger/toolbar-fits", test_toolbar_fits);
  g_test_add_func ("/debugger/every-kind-and-leaving-midway", test_every_kind_and_leaving_midway);
  g_test_add_func ("/debugger/click-explains", test_click_explains);
  return g_test_run ();
}
