/* The window on a desktop: drops, more windows, its dialogs, and what every view does alike. */
#include "support/test-input.h"
#include "support/test-maps.h"
#include "support/test-packs.h"
#include "support/test-window.h"
#include "unreal/water/ui/wg-sim-page.h"

static const char *
get_name (WgWindow *window)
{
  WgNode *node = wg_selection_get_node (test_selection (window));

  return node != NULL ? wg_node_get_info (node)->name : "";
}

/* A real drag, from a second window that offers a list of URIs as a file manager does. */
static void
test_drop (void)
{
  WgWindow *window = test_window_open (NULL, NULL);
  g_autofree char *uri =
      g_filename_to_uri (test_take ("My Mods/Wall #1.utx", test_build_package (69)), NULL, NULL);
  g_autofree char *list = g_strconcat (uri, "\r\n", NULL);
  g_autoptr (GBytes) bytes = g_bytes_new (list, strlen (list));
  g_autoptr (GdkContentProvider) content =
      gdk_content_provider_new_for_bytes ("text/uri-list", bytes);
  GtkWidget *label = gtk_label_new ("Drag me");
  GtkWindow *source = g_object_new (GTK_TYPE_WINDOW, "decorated", FALSE, "default-width", 200,
                                    "default-height", 200, "child", label, NULL);

  gtk_widget_add_controller (label, g_object_new (GTK_TYPE_DRAG_SOURCE, "content", content, NULL));
  gtk_window_present (source);
  test_settle (window);
  test_xdotool (window, "mousemove 60 60 mousedown 1 sleep 0.15");
  for (int place = 90; place <= 490; place += 100)
    {
      g_autofree char *move = g_strdup_printf ("mousemove %d %d sleep 0.05", place, place);

      test_xdotool (window, move);
    }
  test_xdotool (window, "mouseup 1");
  test_wait_for (g_str_equal (get_name (window), "Wall #1.utx"));
  gtk_window_destroy (source);
}

static void
test_several (void)
{
  WgWindow *first = test_window_open_sample ("Garden.Plants.Ivy");
  GtkApplication *application = gtk_window_get_application (GTK_WINDOW (first));
  g_autofree char *open =
      g_strdup_printf ("open('%s')", test_take ("a.utx", test_build_package (69)));

  test_press (first, "ctrl+n");
  GList *windows = gtk_application_get_windows (application);
  g_assert_cmpuint (g_list_length (windows), ==, 2);
  WgWindow *second = windows->data != first ? windows->data : windows->next->data;
  test_act (second, open);
  test_act (second, "select('Wall.Brick')");
  test_act (second, "tile");
  g_assert_cmpstr (get_name (first), ==, "Ivy");
  g_assert_cmpstr (test_state (first, "tile"), ==, "false");

  /* They share one renderer, which must outlive either. */
  gtk_window_destroy (GTK_WINDOW (second));
  test_act (first, open);
  test_act (first, "select('Wall.Brick')");
  graphene_point_t point = test_locate (first, (WgSpot){ 0, 3, 2 });
  test_wait_for (test_screen_pixel (test_viewport (first), &point) == test_pattern_colour (35));
}

static void
test_dialogs (void)
{
  WgWindow *window = test_window_open (NULL, NULL);

  test_press (window, "ctrl+question");
  GtkWindow *shortcuts = test_find_dialog (window);
  test_wait_for (test_find_text (shortcuts, "Open a game folder") != NULL);
  gtk_window_destroy (shortcuts);

  g_assert_true (gtk_widget_activate_action (GTK_WIDGET (window), "app.about", NULL));
  GtkWindow *about = test_find_dialog (window);
  test_wait_for (test_find_text (about, "The Waterglass contributors") != NULL);
  test_close_dialog (about);
}

static void
test_saved_replacement (void)
{
  const char *package = test_take ("Game/Textures/Pkg.utx", test_build_replaceable ());

  test_take ("Game/System/Default.ini", test_text ("[Core.System]\nPaths=../Textures/*.utx\n"));
  test_take ("Game/Textures/Pkg/Fence.dds", test_build_dds (4, TRUE, 2, WG_CODEC_BC1));

  WgWindow *window = test_window_open (package, "Stone");
  test_act (window, "replacements");
  g_assert_nonnull (test_find_text (window, "Mip 0 · 32 × 32"));
  test_take ("Game/Textures/Pkg/Stone.dds", test_build_dds (2, FALSE, 2, WG_CODEC_BC1));
  test_wait_for (test_find_text (window, "Mip 0 · 64 × 64") != NULL);
  test_act (window, "page('mips')");
  test_take ("Game/Textures/Pkg/Stone.dds", test_build_dds (2, FALSE, 4, WG_CODEC_BC1));
  test_wait_for (wg_selection_get_picture (test_selection (window))->mips[0]->width == 128);
  g_assert_cmpstr (test_state (window, "page"), ==, "'mips'");
}

static void
test_same_keys (void)
{
  static const char *const views[][2] = {
    { "select('Cellar.Wall.Bricks')", "page('texture')" },
    { "select('Cellar.Wall.Bricks')", "page('compare')" },
    { "select('Elements.Fire')", "select('Elements.Water.Pool')" },
    { "select('made_up_island.WAVE_DATA')", "page('waves')" },
    { "select('made_up_island.WATER_BODY_VERTICES')", "page('image')" },
  };

  /* In the middle of the screen, where it starts, it would be probing the picture. */
  test_input_move (1, 1);
  WgWindow *window = test_window_open_sample (NULL);
  for (gsize i = 0; i < G_N_ELEMENTS (views); i++)
    {
      test_act (window, views[i][0]);
      test_act (window, views[i][1]);
      test_wait_for (wg_viewport_get_zoom (test_viewport (window)) > 0);
      test_settle (window);
      gtk_widget_grab_focus (GTK_WIDGET (test_viewport (window)));

      g_autofree char *hint = g_strdup (test_probe_text (window));
      double fitted = wg_viewport_get_zoom (test_viewport (window));
      test_press (window, "Right plus plus plus");
      g_assert_cmpstr (test_probe_text (window), !=, hint);
      g_assert_cmpfloat (wg_viewport_get_zoom (test_viewport (window)), >, fitted);

      WgSpot before = wg_viewport_pick (test_viewport (window), 200, 200);
      test_press (window, "ctrl+Right");
      g_assert_cmpint (wg_viewport_pick (test_viewport (window), 200, 200).x, >, before.x);
      test_press (window, "f Escape");
      g_assert_cmpstr (test_probe_text (window), ==, hint);
      g_assert_cmpfloat (wg_viewport_get_zoom (test_viewport (window)), ==, fitted);
    }
  test_press (window, "ctrl+Page_Up");
  g_assert_cmpstr (test_state (window, "page"), ==, "'records'");
}

static void
test_ripple_by_keyboard (void)
{
  WgWindow *window = test_window_open_sample ("Elements.Water.Pool");
  WgPlayback *playback = wg_debugger_get_playback (
      wg_sim_page_get_debugger (WG_SIM_PAGE (wg_window_get_page (window))));

  test_wait_for (wg_playback_get_state (playback)->frame != NULL);
  test_act (window, "tool('ripple')");
  gtk_widget_grab_focus (GTK_WIDGET (test_viewport (window)));
  test_press (window, "Right Return");
  test_wait_for (wg_playback_get_state (playback)->n_edits == 1);
}

static void
test_picture_of_a_view (void)
{
  WgWindow *window = test_window_open_sample ("made_up_island.WATER_BODIES");
  g_autofree char *action = g_strdup_printf ("export-picture-to('%s')", test_path ("map.png"));
  GtkWidget *viewport = GTK_WIDGET (test_viewport (window));

  test_act (window, action);
  test_wait_for (test_find_text (window, "Saved map.png") != NULL);

  g_autoptr (GdkTexture) saved = gdk_texture_new_from_filename (test_path ("map.png"), NULL);
  g_assert_cmpint (gdk_texture_get_width (saved), ==, gtk_widget_get_width (viewport));
}

int
main (int argc, char **argv)
{
  test_window_init (&argc, &argv);
  g_test_add_func ("/windows/same-keys", test_same_keys);
  g_test_add_func ("/windows/ripple-by-keyboard", test_ripple_by_keyboard);
  g_test_add_func ("/windows/picture-of-a-view", test_picture_of_a_view);
  g_test_add_func ("/windows/saved-replacement", test_saved_replacement);
  g_test_add_func ("/windows/several", test_several);
  g_test_add_func ("/windows/dialogs", test_dialogs);
  g_test_add_func ("/windows/drop", test_drop);
  return g_test_run ();
}
