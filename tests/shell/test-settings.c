/* What the window remembers, stored in a key file as it is under Flatpak. */
#include "packs/ui/wg-compare-pane.h"
#include "shell/panes/wg-fields-pane.h"
#include "shell/panes/wg-hex-pane.h"
#include "shell/panes/wg-tree-pane.h"
#include "shell/wg-settings.h"
#include "support/test-window.h"

#define GROUP "[io/github/waterglass/Waterglass]\n"
static char *store;

static gboolean
is_stored (const char *text)
{
  g_autofree char *contents = NULL;

  return g_file_get_contents (store, &contents, NULL, NULL) && strstr (contents, text) != NULL;
}

/* As if the program started with these settings. */
static void
start_with (const char *contents)
{
  g_autoptr (GSettingsSchemaSource) source = g_settings_schema_source_new_from_directory (
      g_test_get_filename (G_TEST_BUILT, "data", "settings", NULL), NULL, FALSE, NULL);
  g_autoptr (GSettingsSchema) schema =
      g_settings_schema_source_lookup (source, "io.github.waterglass.Waterglass", FALSE);
  g_autoptr (GSettings) settings = g_settings_new_full (schema, NULL, NULL);

  wg_settings_close ();
  g_assert_true (g_file_set_contents (store, contents, -1, NULL));
  test_wait_for (g_settings_get_uint (settings, "version") != 0);
}

static int
get_width (WgWindow *window, GType type)
{
  return gtk_widget_get_width (test_find (window, type));
}

static void
start_with_sample (const char *name)
{
  g_autoptr (GBytes) sample =
      test_read (g_test_get_filename (G_TEST_DIST, "tests", "shell", name, NULL));

  start_with (g_bytes_get_data (sample, NULL));
}

static void
test_version_1 (void)
{
  int width, height;

  start_with_sample ("settings-1.ini");

  WgWindow *window = test_window_open_sample ("Cellar.Wall.Bricks");
  gtk_window_get_default_size (GTK_WINDOW (window), &width, &height);
  g_assert_cmpint (width, ==, 1200);
  g_assert_cmpint (height, ==, 700);
  g_assert_cmpint (get_width (window, WG_TYPE_TREE_PANE), ==, 280);
  g_assert_cmpint (get_width (window, WG_TYPE_FIELDS_PANE), ==, 300);
  g_assert_cmpint (gtk_widget_get_height (test_find (window, WG_TYPE_HEX_PANE)), ==, 260);
  g_assert_cmpstr (test_state (window, "tile"), ==, "true");
  g_assert_cmpstr (test_state (window, "grid"), ==, "false");
  g_assert_nonnull (wg_selection_get_picture (test_selection (window))->texture->packaged);
  test_act (window, "page('details')");
  g_assert_null (test_find (window, WG_TYPE_FIELDS_PANE));
  test_act (window, "page('compare')");
  g_assert_cmpint (wg_compare_pane_get_scene (test_find (window, WG_TYPE_COMPARE_PANE))->mode, ==,
                   WG_COMPARE_WIPE);
  test_act (window, "select('made_up_island.WATER_BODIES')");
  g_assert_cmpstr (test_state (window, "water-colour"), ==, "2");
  test_act (window, "select('Baths')");
  g_assert_cmpstr (test_state (window, "level-mode"), ==, "'wireframe'");
}

static void
test_version_1_pages (void)
{
  static const struct
  {
    const char *go, *action, *state;
  } cases[] = {
    { NULL, "smooth", "true" },
    { NULL, "same-size", "true" },
    { NULL, "export-flat", "true" },
    { NULL, "export-bleed", "true" },
    { NULL, "big-endian", "true" },
    { "page('shape')", "shape-lit", "false" },
    { "select('Baths')", "level-camera", "'orbit'" },
    { "select('Elements.Water.Pool')", "beside-result", "true" },
    { NULL, "relief", "true" },
    { NULL, "markers", "true" },
    { "select('made_up_island.WATER_BODIES')", "water-3d", "true" },
    { "select('showroom.Crate')", "scene-lit", "false" },
    { NULL, "scene-markers", "false" },
  };

  start_with_sample ("settings-1-pages.ini");

  WgWindow *window = test_window_open_sample ("Cellar.Wall.Bricks");
  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      if (cases[i].go != NULL)
        test_act (window, cases[i].go);
      g_test_message ("%s", cases[i].action);
      g_assert_cmpstr (test_state (window, cases[i].action), ==, cases[i].state);
    }
  test_act (window, "select('')");
  test_act (window, "page('audit')");
  g_assert_cmpstr (test_state (window, "audit-view"), ==, "'coverage'");
}

static void
test_round_trip (void)
{
  WgWindow *first = test_window_open_sample ("Garden.Plants.Ivy");
  GtkPaned *paned = GTK_PANED (gtk_widget_get_parent (test_find (first, WG_TYPE_FIELDS_PANE)));

  gtk_paned_set_position (paned, gtk_paned_get_position (paned) + 80);
  test_act (first, "smooth");
  test_act (first, "show-hex");
  test_act (first, "channel(2)");
  /* The audit's doing without the tree is not the user's choice. */
  test_act (first, "select('')");
  test_act (first, "page('audit')");
  test_wait_for (is_stored ("'smooth': <true>") && is_stored ("version=1"));
  test_act (first, "back");

  int width = get_width (first, WG_TYPE_FIELDS_PANE);
  test_act (first, "forward");
  wg_settings_close ();

  WgWindow *second = test_window_open_sample ("Garden.Plants.Ivy");
  g_assert_cmpstr (test_state (second, "smooth"), ==, "true");
  g_assert_cmpstr (test_state (second, "channel"), ==, "0");
  g_assert_nonnull (test_find (second, WG_TYPE_HEX_PANE));
  g_assert_nonnull (test_find (second, WG_TYPE_TREE_PANE));
  g_assert_cmpint (get_width (second, WG_TYPE_FIELDS_PANE), ==, width);
}

static void
test_nonsense (void)
{
  start_with (GROUP "version=1\nwindow-size=(-5, 99999)\n"
                    "options={'tile': <'yes'>, 'tree-width': <-4>, 'fields-width': <2000000000>, "
                    "'compare-mode': <uint32 77>, 'level-mode': <'neon'>, 'water-colour': <99>, "
                    "'audit-view': <'pie'>, 'unheard-of': <1.5>}\n");

  WgWindow *window = test_window_open_sample ("Cellar.Wall.Bricks");
  g_assert_cmpint (gtk_widget_get_width (GTK_WIDGET (window)), >, 1200);
  g_assert_cmpint (gtk_widget_get_width (GTK_WIDGET (test_viewport (window))), >, 300);
  g_assert_cmpstr (test_state (window, "tile"), ==, "false");
  test_act (window, "page('compare')");
  g_assert_cmpint (wg_compare_pane_get_scene (test_find (window, WG_TYPE_COMPARE_PANE))->mode, ==,
                   WG_COMPARE_SIDE_BY_SIDE);
  test_act (window, "select('Baths')");
  g_assert_cmpstr (test_state (window, "level-mode"), ==, "'lit'");
  test_act (window, "select('made_up_island.WATER_BODIES')");
  test_act (window, "select('')");
  test_act (window, "page('audit')");
  g_assert_cmpstr (test_state (window, "audit-view"), ==, "'files'");
}

static void
test_later_version (void)
{
  start_with (GROUP "version=2\noptions={'tile': <true>}\n");

  WgWindow *window = test_window_open_sample ("Garden.Plants.Ivy");
  g_assert_cmpstr (test_state (window, "tile"), ==, "false");
  test_act (window, "smooth");
  wg_settings_close ();
  g_assert_true (is_stored ("version=2\noptions={'tile': <true>}\n"));
}

int
main (int argc, char **argv)
{
  g_setenv ("GSETTINGS_BACKEND", "keyfile", TRUE);
  test_window_init (&argc, &argv);
  store = g_build_filename (g_get_user_config_dir (), "glib-2.0", "settings", "keyfile", NULL);
  g_test_add_func ("/settings/version-1", test_version_1);
  g_test_add_func ("/settings/version-1-pages", test_version_1_pages);
  g_test_add_func ("/settings/round-trip", test_round_trip);
  g_test_add_func ("/settings/nonsense", test_nonsense);
  g_test_add_func ("/settings/later-version", test_later_version);
  return g_test_run ();
}
