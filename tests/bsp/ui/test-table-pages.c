/* The tables of a map in the window: sorting, filtering, links, guesses, changes and lightmaps. */
#include "base/wg-job.h"
#include "bsp/ui/wg-layout-bar.h"
#include "bsp/ui/wg-stride-list.h"
#include "shell/widgets/wg-table-view.h"
#include "support/test-maps.h"
#include "support/test-packs.h"
#include "support/test-window.h"

static const char *
save_town (void)
{
  g_auto (WgBspPlan) plan;

  test_plan_town (&plan);
  return test_take ("town.bsp", wg_bsp_build (&plan));
}

static WgTableView *
get_view (WgWindow *window)
{
  return test_find (wg_window_get_page (window), WG_TYPE_TABLE_VIEW);
}

static WgTableModel *
get_model (WgWindow *window)
{
  return wg_table_view_get_model (get_view (window));
}

static void
settle (WgWindow *window)
{
  test_settle (window);
  test_wait_for (wg_job_count () == 0);
  test_settle (window);
}

static void
click_cell (WgWindow *window, gint64 row, const char *column)
{
  graphene_point_t point;
  int index = wg_table_find_column (wg_table_model_get_table (get_model (window)), column);

  g_assert_true (wg_table_view_locate (get_view (window), row, index, &point));
  test_click (get_view (window), &point, GDK_BUTTON_PRIMARY);
  settle (window);
}

static void
type_filter (WgWindow *window, const char *text)
{
  gtk_editable_set_text (test_find (wg_window_get_page (window), GTK_TYPE_SEARCH_ENTRY), text);
  test_wait_for (g_str_equal (wg_table_model_get_filter (get_model (window)), text));
  settle (window);
}

static void
assert_at (WgWindow *window, const char *node, gint64 row)
{
  test_wait_for (g_str_equal (test_node_name (window), node));
  settle (window);
  g_assert_cmpint (wg_table_view_get_selected (get_view (window)), ==, row);
}

static void
test_sort_and_filter (void)
{
  WgWindow *window = test_window_open (save_town (), "sprp");

  click_cell (window, WG_NO_ROW, "origin.x");
  click_cell (window, WG_NO_ROW, "origin.x");
  g_assert_cmpstr (wg_table_model_get_order (get_model (window)), ==, "-origin.x");
  g_assert_cmpint (wg_rows_get (wg_table_model_get_rows (get_model (window)), 0), ==, 2);
  type_filter (window, "model ~ barrel");
  click_cell (window, 2, "yaw");
  test_press (window, "Down");
  g_assert_cmpint (wg_table_view_get_selected (get_view (window)), ==, 0);

  /* A filter that is half typed leaves the rows as they were. */
  type_filter (window, "yaw >");
  g_assert_nonnull (test_find_text (window, wg_table_model_get_problem (get_model (window))));
  g_assert_cmpint (wg_rows_count (wg_table_model_get_rows (get_model (window))), ==, 2);
}

static void
test_links_and_back (void)
{
  WgWindow *window = test_window_open (save_town (), "ENTITIES");

  test_act (window, "show-fields");
  type_filter (window, "classname=func_button");
  click_cell (window, 2, "target");
  assert_at (window, "ENTITIES", 1);
  g_assert_cmpstr (wg_table_model_get_filter (get_model (window)), ==, "");
  type_filter (window, "classname=func_door");
  click_cell (window, 1, "model");
  assert_at (window, "MODELS", 1);
  test_act (window, "back");
  assert_at (window, "ENTITIES", 1);
  g_assert_cmpstr (wg_table_model_get_filter (get_model (window)), ==, "classname=func_door");

  test_act (window, "select('FACES')");
  click_cell (window, 1, "texture_info");
  assert_at (window, "TEXTURE_INFO", 1);
  test_act (window, "back");
  assert_at (window, "FACES", 1);
}

static void
test_search_result (void)
{
  WgWindow *window = test_window_open (save_town (), NULL);

  test_act (window, "search('func_door gate')");
  test_wait_for (test_find_text (window, "func_door · town.bsp") != NULL);
  settle (window);
  test_click (test_find_text (window, "func_door · town.bsp"), NULL, GDK_BUTTON_PRIMARY);
  assert_at (window, "ENTITIES", 1);
}

static void
test_screen_reader (void)
{
  WgWindow *window = test_window_open (save_town (), "Materials");

  click_cell (window, 0, "name");
  test_press (window, "Down");
  test_press (window, "Right");

  GtkWidget *cell = gtk_window_get_focus (GTK_WINDOW (window)), *row = gtk_widget_get_parent (cell);
  gtk_test_accessible_assert_role (get_view (window), GTK_ACCESSIBLE_ROLE_GRID);
  gtk_test_accessible_assert_role (row, GTK_ACCESSIBLE_ROLE_ROW);
  gtk_test_accessible_assert_role (cell, GTK_ACCESSIBLE_ROLE_GRID_CELL);
  gtk_test_accessible_assert_property (cell, GTK_ACCESSIBLE_PROPERTY_LABEL, "Row 1. Width: 8");
}

static void
test_guessed_layout (void)
{
  g_autoptr (GByteArray) bytes = g_byte_array_new ();

  for (int i = 0; i < 96; i++)
    {
      g_autoptr (GBytes) record = test_pack ("ffi", 1.37 * i, 1000.0 / (i + 1), 7 * i);

      g_byte_array_append (bytes, g_bytes_get_data (record, NULL), g_bytes_get_size (record));
    }

  g_auto (WgBspPlan) plan = { "rBSP", 51, .lumps[37] = g_bytes_new (bytes->data, bytes->len) };
  WgWindow *window = test_window_open (test_take ("a.bsp", wg_bsp_build (&plan)), "37");
  WgLayoutBar *bar = test_find (window, WG_TYPE_LAYOUT_BAR);
  int height = gtk_widget_get_height (GTK_WIDGET (bar));
  settle (window);
  test_click (test_find (test_find (window, WG_TYPE_STRIDE_LIST), GTK_TYPE_LIST_BOX_ROW), NULL,
              GDK_BUTTON_PRIMARY);
  g_assert_cmpstr (wg_layout_bar_get_text (bar), ==, "2f I");

  wg_layout_bar_set_text (bar, "12");
  settle (window);
  test_click (test_find_control (window, "table.propose-types"), NULL, GDK_BUTTON_PRIMARY);
  test_wait_for (g_str_equal (wg_layout_bar_get_text (bar), "2f I"));

  g_autoptr (GString) wordy = g_string_new (NULL);
  for (int i = 0; i < 12; i++)
    g_string_append_printf (wordy, "B:a_rather_long_name_%d ", i);
  wg_layout_bar_set_text (bar, wordy->str);
  test_wait_for (gtk_widget_get_height (GTK_WIDGET (bar)) > height);
}

static void
test_next_change (void)
{
  WgWindow *window = test_window_open (save_town (), NULL);
  g_auto (WgBspPlan) plan;

  test_plan_town (&plan);
  plan.lumps[2] = test_set_u32 (test_set_u32 (plan.lumps[2], 16, 128), 32 + 20, 16);
  plan.lumps[6] = test_set_u32 (plan.lumps[6], 72 + 64, 1);
  test_act (window, "page('diff')");
  gtk_widget_activate_action (GTK_WIDGET (wg_window_get_page (window)), "diff.with", "s",
                              test_take ("next.bsp", wg_bsp_build (&plan)));
  settle (window);
  click_cell (window, 0, "lump");
  for (int i = 0; i < 2; i++)
    {
      g_assert_cmpint (wg_table_view_get_selected (get_view (window)), ==, 0);
      test_press (window, "F7");
      settle (window);
    }
  g_assert_cmpint (wg_table_view_get_selected (get_view (window)), ==, 1);
  test_click (test_find_control (window, "diff.previous"), NULL, GDK_BUTTON_PRIMARY);
  settle (window);
  g_assert_cmpint (wg_table_view_get_selected (get_view (window)), ==, 0);
}

static void
test_lightmap_to_face (void)
{
  WgWindow *window = test_window_open (save_town (), "LIGHTING");

  g_assert_cmpstr (test_state (window, "page"), ==, "'lightmaps'");
  settle (window);
  graphene_point_t point = test_locate (window, (WgSpot){ 0, 3, 0 });
  g_assert_cmphex (test_screen_pixel (test_viewport (window), &point), ==, WG_RGB (0, 136, 0));
  test_click (test_viewport (window), &point, GDK_BUTTON_PRIMARY);
  test_click (test_find_control (window, "lightmaps.show-record"), NULL, GDK_BUTTON_PRIMARY);
  assert_at (window, "FACES", 1);
}

int
main (int argc, char **argv)
{
  /* This back end keeps what a screen reader would be told, for the test to ask. */
  g_setenv ("GTK_A11Y", "test", TRUE);
  test_window_init (&argc, &argv);
  g_test_add_func ("/tables/sort-and-filter", test_sort_and_filter);
  g_test_add_func ("/tables/links-and-back", test_links_and_back);
  g_test_add_func ("/tables/search-result", test_search_result);
  g_test_add_func ("/tables/screen-reader", test_screen_reader);
  g_test_add_func ("/tables/guessed-layout", test_guessed_layout);
  g_test_add_func ("/tables/next-change", test_next_change);
  g_test_add_func ("/tables/lightmap-to-face", test_lightmap_to_face);
  return g_test_run ();
}
