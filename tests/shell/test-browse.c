/* Moving about: tree, search, links, history, reload, recent files, problems and export. */
#include "shell/panes/wg-fields-pane.h"
#include "shell/panes/wg-hex-view.h"
#include "shell/panes/wg-tree-pane.h"
#include "shell/wg-recent.h"
#include "support/test-cli.h"
#include "support/test-window.h"

static const char *
write_game (const char *folder)
{
  static const char *const names[] = { "Pack", "Borrower", "Lender" };
  GBytes *files[] = { test_build_package (69), test_build_borrower ("Lender.Shared"),
                      test_build_lender (WG_RGB (1, 2, 3)) };

  for (gsize i = 0; i < G_N_ELEMENTS (names); i++)
    {
      g_autofree char *relative = g_strdup_printf ("%s/Textures/%s.utx", folder, names[i]);
      test_take (relative, files[i]);
    }
  return test_path (folder);
}

static void
on_pasted (GObject *clipboard, GAsyncResult *result, gpointer text)
{
  *(char **) text = gdk_clipboard_read_text_finish (GDK_CLIPBOARD (clipboard), result, NULL);
}

static char *
paste (WgWindow *window)
{
  char *text = NULL;

  gdk_clipboard_read_text_async (gtk_widget_get_clipboard (GTK_WIDGET (window)), NULL, on_pasted,
                                 &text);
  test_wait_for (text != NULL);
  return text;
}

static void
test_tree_by_keyboard (void)
{
  WgWindow *window = test_window_open (write_game ("Game"), NULL);
  WgTreePane *tree = test_find (window, WG_TYPE_TREE_PANE);

  test_wait_for (test_find_text (wg_window_get_page (window), "Lender.utx") != NULL);
  test_click (test_find_text (tree, "Textures"), NULL, GDK_BUTTON_PRIMARY);
  g_assert_cmpstr (test_node_name (window), ==, "Textures");
  test_press (window, "Right Down");
  g_assert_cmpstr (test_node_name (window), ==, "Borrower.utx");
  test_press (window, "Right");
  test_wait_for (test_find_text (tree, "Tables") != NULL);
  test_press (window, "Down");
  g_assert_cmpstr (test_node_name (window), ==, "Borrower");
  test_press (window, "Left");
  g_assert_cmpstr (test_node_name (window), ==, "Borrower.utx");
}

static void
test_select_by_path (void)
{
  WgWindow *window = test_window_open (write_game ("Game"), NULL);

  test_act (window, "select('textures/LENDER.utx')");
  g_assert_cmpstr (test_node_name (window), ==, "Lender.utx");
  test_act (window, "select('Textures/Borrower.utx/Borrower')");
  g_assert_cmpstr (test_node_name (window), ==, "Borrower");
  test_act (window, "select('Textures')");
  g_assert_cmpstr (test_node_name (window), ==, "Textures");
  test_act (window, "select('../Game/Nothing')");
  g_assert_cmpstr (test_node_name (window), ==, "Textures");
}

static void
test_tabs_stay_put (void)
{
  WgWindow *window = test_window_open (write_game ("Game"), NULL);
  graphene_rect_t of_folder, of_texture;

  g_assert_true (gtk_widget_compute_bounds (test_find_control (window, "win.page"),
                                            GTK_WIDGET (window), &of_folder));
  test_act (window, "select('Borrower.Borrower')");
  g_assert_true (gtk_widget_compute_bounds (test_find_control (window, "win.page"),
                                            GTK_WIDGET (window), &of_texture));
  g_assert_true (graphene_point_equal (&of_folder.origin, &of_texture.origin));

  test_click (
      gtk_widget_get_last_child (gtk_widget_get_parent (test_find_control (window, "win.page"))),
      NULL, GDK_BUTTON_PRIMARY);
  g_assert_cmpstr (test_state (window, "page"), ==, "'details'");
}

static void
test_only_own_controls (void)
{
  const char *game = write_game ("Game");

  test_take ("Game/Quake/a.bsp", test_build_map ((WgBspPlan){ "IBSP", 46 }));

  WgWindow *window = test_window_open (game, NULL);
  test_wait_for (test_find_control (window, "win.replacements") != NULL);
  test_act (window, "select('Quake')");
  test_wait_for (test_find_control (window, "win.replacements") == NULL);
  test_act (window, "select('Lender.Shared')");
  test_act (window, "page('details')");
  g_assert_nonnull (test_find_control (window, "win.replacements"));
  g_assert_nonnull (test_find_text (window, "Compact index"));
  test_act (window, "select('Quake/a.bsp')");
  test_act (window, "page('details')");
  g_assert_null (test_find_control (window, "win.replacements"));
  g_assert_null (test_find_text (window, "Compact index"));
}

static void
test_panes_recover (void)
{
  WgWindow *window = test_window_open (write_game ("Game"), "Borrower.Borrower");
  GtkWidget *tree = test_find (window, WG_TYPE_TREE_PANE);
  GtkWidget *fields = test_find (window, WG_TYPE_FIELDS_PANE);
  int width = gtk_widget_get_width (GTK_WIDGET (window));
  int of_tree = gtk_widget_get_width (tree), of_fields = gtk_widget_get_width (fields);
  int whole = gdk_surface_get_width (gtk_native_get_surface (GTK_NATIVE (window)));
  g_autofree char *grow = g_strdup_printf ("getwindowfocus windowsize %d 800", whole);

  test_xdotool (window, "getwindowfocus windowsize 760 500");
  test_wait_for (gtk_widget_get_width (tree) < of_tree);
  test_xdotool (window, grow);
  test_wait_for (gtk_widget_get_width (GTK_WIDGET (window)) == width &&
                 gtk_widget_get_width (tree) == of_tree &&
                 gtk_widget_get_width (fields) == of_fields);
}

static void
test_links_and_history (void)
{
  WgWindow *window = test_window_open (write_game ("Game"), "borrower.borrower");

  test_click (test_find_text (test_find (window, WG_TYPE_FIELDS_PANE), "Lender.Shared"),
              &GRAPHENE_POINT_INIT (12, 8), GDK_BUTTON_PRIMARY);
  g_assert_cmpstr (test_node_name (window), ==, "Shared");
  g_assert_cmpstr (test_state (window, "page"), ==, "'palette'");

  test_act (window, "page('details')");
  test_wait_for (test_find_text (window, "As Palette · Borrower.utx") != NULL);
  test_press (window, "alt+Left");
  g_assert_cmpstr (test_node_name (window), ==, "Borrower");
  test_act (window, "forward");
  g_assert_cmpstr (test_node_name (window), ==, "Shared");
  g_assert_cmpstr (test_state (window, "page"), ==, "'details'");
  g_assert_false (g_action_group_get_action_enabled (G_ACTION_GROUP (window), "forward"));
}

static void
test_search (void)
{
  WgWindow *window = test_window_open (write_game ("Game"), "Pack.Grate");

  g_assert_cmpstr (test_state (window, "mask"), ==, "true");
  /* In a text field, T and M are letters. */
  test_press (window, "ctrl+f b r i space t e x t u r e m BackSpace");
  test_wait_for (test_find_text (window, "1 match") != NULL &&
                 test_find_text (window, "Wall.Brick") != NULL);
  g_assert_cmpstr (test_state (window, "tile"), ==, "false");
  g_assert_cmpstr (test_state (window, "mask"), ==, "true");
  test_press (window, "Return");
  g_assert_cmpstr (test_node_name (window), ==, "Brick");
  test_press (window, "t");
  g_assert_cmpstr (test_state (window, "tile"), ==, "true");
}

static void
test_hex_tools (void)
{
  WgWindow *window = test_window_open (test_take ("Pack.utx", test_build_package (69)), "Light0");
  WgHexView *hex = test_find (window, WG_TYPE_HEX_VIEW);
  WgFieldsPane *fields = test_find (window, WG_TYPE_FIELDS_PANE);

  test_click (test_find_text (fields, "LightHue"), NULL, GDK_BUTTON_PRIMARY);
  g_assert_cmpuint (wg_hex_view_get_selected (hex).size, ==, 3);
  test_act (window, "go-to('+2')");
  g_assert_cmpstr (wg_fields_pane_get_selected (fields)->name, ==, "Value");
  g_assert_nonnull (test_find_text (window, "200 or -56"));

  test_act (window, "find('ef be ad de')");
  test_wait_for (wg_hex_view_get_selected (hex).size == 4);
  g_assert_cmpint (wg_fields_pane_get_selected (fields)->state, ==, WG_FIELD_UNKNOWN);
  test_act (window, "copy-bytes('hex')");
  g_autofree char *copied = paste (window);
  g_assert_cmpstr (copied, ==, "ef be ad de");

  test_click (hex, NULL, GDK_BUTTON_PRIMARY);
  test_press (window, "ctrl+Home shift+Down");
  g_assert_cmpuint (wg_hex_view_get_selected (hex).offset, ==, 0);
  g_assert_cmpuint (wg_hex_view_get_selected (hex).size, ==, 17);
}

static void
test_reload_keeps_the_place (void)
{
  WgWindow *window = test_window_open (write_game ("Game"), "Borrower.Borrower");

  test_act (window, "zoom-in");
  test_act (window, "go-to('7, 8')");
  double zoom = wg_viewport_get_zoom (test_viewport (window));
  test_assert_contains (test_probe_text (window), "RGBA 1 2 3 255");

  test_take ("Game/Textures/Lender.utx", test_build_lender (WG_RGB (9, 8, 7)));
  test_act (window, "reload");
  test_assert_contains (test_probe_text (window), "x 7   y 8   mip 0   index 135   RGBA 9 8 7 255");
  g_assert_cmpfloat (wg_viewport_get_zoom (test_viewport (window)), ==, zoom);
}

static void
test_odd_folder_names (void)
{
  static const char *const folders[] = { "Spiel™ Вода", "Spiel\xFF\xE9 <b>" };

  for (gsize i = 0; i < G_N_ELEMENTS (folders); i++)
    {
      const char *game = write_game (folders[i]);
      WgWindow *window = test_window_open (game, NULL);
      g_autofree char *out = g_strdup_printf ("%s/%zu", test_path ("out"), i),
                      *export = g_strdup_printf ("export-to('%s')", out);

      test_act (window, export);
      test_wait_for (test_find_text (window, "Exported 3 textures") != NULL);
      g_autofree char *file = g_build_filename (out, "Pack", "Wall", "Brick.png", NULL);
      g_autoptr (WgImage) image = test_load_png (file);
      g_assert_cmpint (image->width, ==, 16);
      g_autoptr (GPtrArray) recent = wg_recent_list (100);
      g_assert_true (g_ptr_array_find_with_equal_func (recent, game, g_str_equal, NULL));
    }

  gtk_recent_manager_purge_items (gtk_recent_manager_get_default (), NULL);
  wg_recent_add (test_path (folders[1]));
  WgWindow *window = test_window_open (NULL, NULL);
  test_click (test_find_text (window, "<b>"), NULL, GDK_BUTTON_PRIMARY);
  test_wait_for (test_find_text (window, "3 files") != NULL);
}

static void
test_missing_packages (void)
{
  g_autoptr (WgPackageBuilder) builder = wg_package_builder_new (69);

  wg_package_builder_declare (builder, "Level", "MyLevel");
  for (int i = 0; i < 10; i++)
    {
      g_autofree char *path = g_strdup_printf ("Gone%d.Wall%d", i, i);
      wg_package_builder_import (builder, "Texture", path);
    }

  WgWindow *window =
      test_window_open (test_take ("Game/Maps/Map.unr", wg_package_builder_finish (builder)), NULL);
  /* First comes why the level cannot be drawn. */
  test_wait_for (test_find_text (window, "10 More") != NULL);
  test_act (window, "show-problems");
  g_assert_nonnull (test_find_text (window, "10 warnings"));
  test_act (window, "copy-problems");
  g_autofree char *copied = paste (window);
  for (int i = 0; i < 10; i++)
    {
      g_autofree char *line =
          g_strdup_printf ("Gone%d is missing; it is needed for Gone%d.Wall%d", i, i, i);
      test_assert_contains (copied, line);
    }
}

static void
test_download_outside_its_game (void)
{
  g_autoptr (GBytes) level =
      test_read (g_test_get_filename (G_TEST_BUILT, "Sample Game", "Maps", "Baths.unr", NULL));
  WgWindow *window = test_window_open (test_write ("Downloads/Baths.unr", level), NULL);

  test_wait_for (test_find_text (window, "lack their textures") != NULL);
  g_action_group_activate_action (
      G_ACTION_GROUP (window), "root-at",
      g_variant_new_string (g_test_get_filename (G_TEST_BUILT, "Sample Game", NULL)));
  test_settle (window);
  g_assert_cmpstr (test_node_name (window), ==, "Baths.unr");
  g_assert_null (test_find_text (window, "lack their textures"));
  test_act (window, "reload");
  g_assert_null (test_find_text (window, "lack their textures"));
}

static void
test_later_engine (void)
{
  WgWindow *window = test_window_open (test_take ("New.utx", test_build_package (128)), NULL);

  g_assert_nonnull (test_find_text (window, "Unreal Engine 2 (version 128"));
  g_assert_nonnull (test_find_text (test_find (window, WG_TYPE_FIELDS_PANE), "NameCount"));
  test_click (test_find_text (window, "Byte 0x4"), NULL, GDK_BUTTON_PRIMARY);
  g_assert_cmpuint (wg_hex_view_get_selected (test_find (window, WG_TYPE_HEX_VIEW)).offset, ==, 4);
}

static void
assert_buttons_on_screen (GtkWidget *widget, GtkWidget *window)
{
  graphene_rect_t bounds;

  if (!gtk_widget_get_mapped (widget) || GTK_IS_SCROLLED_WINDOW (widget))
    return;
  if (GTK_IS_BUTTON (widget) && gtk_widget_compute_bounds (widget, window, &bounds))
    g_assert_true (graphene_rect_contains_rect (&GRAPHENE_RECT_INIT (0, 0, 1280, 800), &bounds));
  for (GtkWidget *child = gtk_widget_get_first_child (widget); child != NULL;
       child = gtk_widget_get_next_sibling (child))
    assert_buttons_on_screen (child, window);
}

static void
test_long_and_hostile_names (void)
{
  static const char *const actions[] = { "show-hex", "page('mips')", "page('palette')",
                                         "page('details')", "up" };
  g_autoptr (WgPackageBuilder) builder = wg_package_builder_new (69);
  g_autoptr (WgImage) image = test_pattern (4, 4);
  g_autofree char *wide = g_strnfill (200, 'W'), *key = g_strconcat ("<b>&", wide, NULL),
                  *file = g_strconcat (wide, ".utx", NULL);

  wg_package_builder_add_texture (builder, key, image, FALSE);
  WgWindow *window = test_window_open (test_take (file, wg_package_builder_finish (builder)), key);
  for (gsize i = 0; i < G_N_ELEMENTS (actions); i++)
    {
      test_act (window, actions[i]);
      g_assert_nonnull (test_find_text (window, "<b>&WWW"));
      g_assert_cmpint (gtk_widget_get_width (GTK_WIDGET (window)), <=, 1280);
      assert_buttons_on_screen (GTK_WIDGET (window), GTK_WIDGET (window));
    }
}

static void
test_details_say_what_was_searched (void)
{
  g_autoptr (WgPackageBuilder) builder = wg_package_builder_new (69);
  g_autoptr (WgImage) image = test_pattern (8, 8);

  wg_package_builder_add_texture (builder, "S_Light", image, FALSE);
  WgWindow *window = test_window_open (
      test_take ("Game/System/Engine.u", wg_package_builder_finish (builder)), "S_Light");

  test_act (window, "page('details')");
  test_wait_for (test_find_text (window, "Looking for") == NULL);
  g_assert_null (test_find_text (window, "in this game refers"));
  g_assert_nonnull (test_find_text (window, "No use was found"));
  g_assert_nonnull (test_find_text (window, "loads by name"));
}

int
main (int argc, char **argv)
{
  test_window_init (&argc, &argv);
  g_test_add_func ("/browse/tree-by-keyboard", test_tree_by_keyboard);
  g_test_add_func ("/browse/select-by-path", test_select_by_path);
  g_test_add_func ("/browse/tabs-stay-put", test_tabs_stay_put);
  g_test_add_func ("/browse/only-own-controls", test_only_own_controls);
  g_test_add_func ("/browse/panes-recover", test_panes_recover);
  g_test_add_func ("/browse/links-and-history", test_links_and_history);
  g_test_add_func ("/browse/search", test_search);
  g_test_add_func ("/browse/hex-tools", test_hex_tools);
  g_test_add_func ("/browse/reload-keeps-the-place", test_reload_keeps_the_place);
  g_test_add_func ("/browse/odd-folder-names", test_odd_folder_names);
  g_test_add_func ("/browse/missing-packages", test_missing_packages);
  g_test_add_func ("/browse/download-outside-its-game", test_download_outside_its_game);
  g_test_add_func ("/browse/later-engine", test_later_engine);
  g_test_add_func ("/browse/long-and-hostile-names", test_long_and_hostile_names);
  g_test_add_func ("/browse/details-say-what-was-searched", test_details_say_what_was_searched);
  return g_test_run ();
}
