/* A map on the level page: clicking in it, and the ways between it and the map's tables. */
#include "render/gl/wg-gl-cache.h"
#include "shell/widgets/wg-table-view.h"
#include "support/test-maps.h"
#include "support/test-window.h"
#include "support/test-worlds.h"

static WgWindow *
open_room (void)
{
  const char *map = test_take ("room.bsp", test_build_room (&(TestRoom){ "VBSP", 20 }));
  WgWindow *window = test_window_open (map, NULL);

  test_wait_for (test_find_text (window, "18 faces") != NULL);
  test_settle (window);
  return window;
}

static WgTableView *
get_table (WgWindow *window)
{
  return test_find (wg_window_get_page (window), WG_TYPE_TABLE_VIEW);
}

static void
click_row (WgWindow *window, gint64 row)
{
  graphene_point_t point;

  test_wait_for (get_table (window) != NULL &&
                 wg_table_view_locate (get_table (window), row, 1, &point));
  test_click (get_table (window), &point, GDK_BUTTON_PRIMARY);
}

static void
test_click_a_face (void)
{
  WgWindow *window = open_room ();

  test_wait_for (test_find_text (window, "drawn grey: 3 of 3") != NULL);
  test_act (window, "level-hidden('entities')");
  test_click (test_viewport (window), NULL, GDK_BUTTON_PRIMARY);
  test_wait_for (test_find_text (window, "Face 9") != NULL);
  g_assert_nonnull (test_find_text (window, "materials/door.vmt"));
  g_assert_cmpuint (wg_selection_get_place (test_selection (window))->bytes.size, ==, 56);

  guint uploads = wg_gl_cache_count_uploads ();
  test_press (window, "w");
  g_assert_cmpuint (wg_gl_cache_count_uploads (), ==, uploads);

  test_act (window, "surface-record");
  test_wait_for (g_str_equal (test_node_name (window), "FACES"));
  test_wait_for (get_table (window) != NULL &&
                 wg_table_view_get_selected (get_table (window)) == 9);
}

static void
test_show_in_level (void)
{
  static const struct
  {
    const char *action;
    int row;
    const char *title;
  } cases[] = { { "select('FACES')", 4, "Face 4" },
                { "select('ENTITIES')", 2, "Entity 2" },
                { "select('MODELS')", 2, "Model 2" },
                { "select('TEXTURE_INFO')", 7, "Face 7" },
                { "select('Materials')", 1, "Material 1" } };
  WgWindow *window = open_room ();

  g_assert_false (g_action_group_get_action_enabled (G_ACTION_GROUP (window), "show-in-level"));
  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      test_act (window, cases[i].action);
      click_row (window, cases[i].row);
      test_click (test_find_control (window, "win.show-in-level"), NULL, GDK_BUTTON_PRIMARY);
      test_wait_for (test_find_text (window, cases[i].title) != NULL);
      g_assert_cmpstr (test_state (window, "page"), ==, "'level'");
    }
}

/* The tile is the first of the second body, and so the fourth of all. */
static void
test_show_a_tile (void)
{
  WgWindow *window =
      test_window_open (test_take ("sea.bsp", test_build_water_map ()), "WATER_BODY_CENTERS");

  test_act (window, "page('records')");
  click_row (window, 3);
  test_act (window, "show-in-level");
  test_wait_for (test_find_text (window, "Water tile 3") != NULL);
  g_assert_nonnull (test_find_text (window, "Tile 0 of pond"));
}

static void
test_changes (void)
{
  WgWindow *window = open_room ();
  const char *other =
      test_take ("new.bsp", test_build_room (&(TestRoom){ "VBSP", 20, .floor = "lava" }));

  test_act (window, "level-hidden('entities,targets')");
  test_act (window, "level-camera('plan')");

  WgColour plain = test_screen_pixel (test_viewport (window), NULL);
  test_act (window, "page('diff')");
  gtk_widget_activate_action (GTK_WIDGET (wg_window_get_page (window)), "diff.with", "s", other);
  test_wait_for (test_find_control (window, "diff.show-in-level") != NULL);
  test_settle (window);
  test_click (test_find_control (window, "diff.show-in-level"), NULL, GDK_BUTTON_PRIMARY);
  test_wait_for (test_find_text (window, "18 faces") != NULL);
  test_wait_for (test_screen_pixel (test_viewport (window), NULL) != plain);
  test_act (window, "level-end-comparison");
  test_wait_for (test_screen_pixel (test_viewport (window), NULL) == plain);
}

int
main (int argc, char **argv)
{
  test_window_init (&argc, &argv);
  g_test_add_func ("/map-level/click-a-face", test_click_a_face);
  g_test_add_func ("/map-level/show-in-level", test_show_in_level);
  g_test_add_func ("/map-level/show-a-tile", test_show_a_tile);
  g_test_add_func ("/map-level/changes", test_changes);
  return g_test_run ();
}
