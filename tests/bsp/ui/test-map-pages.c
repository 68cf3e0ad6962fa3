/* Maps in the window, with real clicks and keys. */
#include "base/wg-job.h"
#include "bsp/records/wg-guesses.h"
#include "bsp/ui/wg-layout-bar.h"
#include "bsp/ui/wg-water-card.h"
#include "bsp/water/wg-water-views.h"
#include "bsp/wg-map-content.h"
#include "shell/panes/wg-fields-pane.h"
#include "shell/panes/wg-hex-view.h"
#include "shell/widgets/wg-table-view.h"
#include "support/test-maps.h"
#include "support/test-window.h"

#include <glib/gstdio.h>

static WgLocation
get_hex_bytes (WgWindow *window)
{
  return wg_hex_view_get_selected (test_find (window, WG_TYPE_HEX_VIEW));
}

static WgTableView *
get_table (WgWindow *window)
{
  return test_find (wg_window_get_page (window), WG_TYPE_TABLE_VIEW);
}

static gint64
count_rows (WgWindow *window)
{
  WgTableModel *model = wg_table_view_get_model (get_table (window));
  WgRows *rows = wg_table_model_get_rows (model);

  return rows != NULL ? wg_rows_count (rows) : wg_table_model_get_table (model)->n_rows;
}

static void
click_cell (WgWindow *window, gint64 row, int column)
{
  graphene_point_t point;

  g_assert_true (wg_table_view_locate (get_table (window), row, column, &point));
  test_click (get_table (window), &point, GDK_BUTTON_PRIMARY);
}

static void
act_on_page (WgWindow *window, const char *action, const char *text)
{
  g_assert_true (
      gtk_widget_activate_action (GTK_WIDGET (wg_window_get_page (window)), action, "s", text));
  test_settle (window);
}

/* The middle of a tile's pixels. */
static graphene_point_t
locate_tile (WgViewport *viewport, int body, int tile)
{
  graphene_point_t sum = { 0 };
  int count = 0;

  for (int y = 0; y < gtk_widget_get_height (GTK_WIDGET (viewport)); y += 4)
    for (int x = 0; x < gtk_widget_get_width (GTK_WIDGET (viewport)); x += 4)
      {
        WgSpot spot = wg_viewport_pick (viewport, x, y);

        if (spot.panel != WG_PANEL_TILES || spot.x != body || spot.y != tile)
          continue;
        graphene_point_init (&sum, sum.x + x, sum.y + y);
        count++;
      }
  g_assert_cmpint (count, >, 0);
  return GRAPHENE_POINT_INIT (sum.x / count, sum.y / count);
}

static void
follow_card_link (WgWindow *window, const char *uri)
{
  g_signal_emit_by_name (test_find_text (test_find (window, WG_TYPE_WATER_CARD), "#"),
                         "activate-link", uri, &(gboolean){ FALSE });
}

static void
test_tile_to_record (void)
{
  g_auto (WgBspPlan) plan;

  test_plan_water (&plan, TRUE);
  WgWindow *window = test_window_open (test_take ("sea.bsp", wg_bsp_build (&plan)), NULL);
  g_assert_cmpstr (test_state (window, "page"), ==, "'level'");
  test_act (window, "page('overview')");
  click_cell (window, 2, 1);
  test_wait_for (g_str_equal (test_state (window, "page"), "'tiles'"));
  test_act (window, "show-hex");
  test_act (window, "water-colour(1)");
  test_act (window, "water-origins");

  /* The pond's second tile: centre 4, at (-2.5, 0.5) tiles. */
  graphene_point_t point = locate_tile (test_viewport (window), 1, 1);
  g_assert_cmphex (test_screen_pixel (test_viewport (window), &point), ==, WG_WATER_BLUE);
  test_click (test_viewport (window), &point, GDK_BUTTON_PRIMARY);
  WgLocation selected = get_hex_bytes (window);
  g_autoptr (GBytes) bytes = wg_location_read (&selected, NULL),
                     record =
                         g_bytes_new_from_bytes (plan.lumps[WG_WATER_CENTERS],
                                                 4 * sizeof (WgWaterPoint), sizeof (WgWaterPoint));
  g_assert_true (g_bytes_equal (bytes, record));
  g_assert_nonnull (test_find_text (window, "sea/fresh"));
  g_assert_nonnull (test_find_text (window, "-2560"));
  g_assert_nonnull (test_find_text (window, "Tiles that use this cell: 3"));
  test_press (window, "Left");
  g_assert_cmpuint (get_hex_bytes (window).offset, ==, selected.offset - sizeof (WgWaterPoint));

  /* To an index, from there to its vertex, and from that record back to its tile. */
  follow_card_link (window, "47:26");
  test_wait_for (g_str_equal (test_state (window, "page"), "'records'"));
  test_settle (window);
  g_assert_cmpint (wg_table_view_get_selected (get_table (window)), ==, 26);
  click_cell (window, 26, 0);
  test_wait_for (g_str_equal (test_node_name (window), "WATER_BODY_VERTICES"));
  g_assert_cmpint (wg_table_view_get_selected (get_table (window)), ==, 18);
  test_act (window, "page('tiles')");
  g_assert_nonnull (test_find_text (window, "-2560"));

  /* Back returns to the tile that was left. */
  test_act (window, "select('WATER_BODIES')");
  test_click (test_viewport (window),
              (graphene_point_t[]){ locate_tile (test_viewport (window), 1, 1) },
              GDK_BUTTON_PRIMARY);
  follow_card_link (window, "47:26");
  test_wait_for (g_str_equal (test_node_name (window), "WATER_BODY_INDICES"));
  test_act (window, "back");
  test_wait_for (get_hex_bytes (window).offset == selected.offset);

  /* From a cell to its tile. */
  test_act (window, "select('WAVE_DATA')");
  g_assert_cmpstr (test_state (window, "page"), ==, "'waves'");
  point = test_locate (window, (WgSpot){ WG_PANEL_WAVES, 80, 16 });
  test_click (test_viewport (window), &point, GDK_BUTTON_PRIMARY);
  g_assert_nonnull (test_find_text (window, "4608"));
}

static void
test_last_of_millions (void)
{
  enum
  {
    SIZE = 32 << 20
  };
  guint8 *indices = g_malloc0 (SIZE);

  indices[SIZE - 2] = 77;
  g_auto (WgBspPlan) plan = { "rBSP", 51, .lumps[79] = g_bytes_new_take (indices, SIZE) };
  WgWindow *window = test_window_open (test_take ("big.bsp", wg_bsp_build (&plan)), "MESH_INDICES");
  test_act (window, "show-fields");
  click_cell (window, 3, 0);
  test_press (window, "End");
  g_assert_cmpint (wg_table_view_get_selected (get_table (window)), ==, SIZE / 2 - 1);
  g_assert_true (
      wg_table_view_locate (get_table (window), SIZE / 2 - 1, 0, &(graphene_point_t){ 0 }));
  g_assert_cmpuint (
      wg_fields_pane_get_selected (test_find (window, WG_TYPE_FIELDS_PANE))->value.natural, ==, 77);
  g_assert_cmpuint (get_hex_bytes (window).offset, ==, 2064 + SIZE - 2);
}

static void
test_typed_layout (void)
{
  g_auto (WgBspPlan) plan = { "rBSP", 51, .lumps[37] = test_pack ("fifi", 1.5, 7, 2.5, 0x030201),
                              .lumps[38] = test_pack ("i", 0) };
  WgWindow *window = test_window_open (test_take ("a.bsp", wg_bsp_build (&plan)), "37");

  g_assert_null (wg_table_model_get_table (wg_table_view_get_model (get_table (window))));
  act_on_page (window, "table.layout", "f z");
  g_assert_nonnull (test_find_text (window, "“z” is not a type"));
  act_on_page (window, "table.layout", "f:size I:count");
  click_cell (window, 1, 0);
  g_assert_cmpfloat (wg_selection_get_place (test_selection (window))->field->value.real, ==, 2.5);

  test_act (window, "select('38')");
  test_act (window, "back");
  g_assert_nonnull (
      test_find_text (window, "2 × 8 bytes. This layout is your guess, and only a preview"));
  act_on_page (window, "table.export-to", test_path ("out.csv"));
  test_wait_for (test_find_text (window, "Saved out.csv") != NULL);
  g_autoptr (GBytes) csv = test_read (test_path ("out.csv")),
                     expected = test_text ("\"size\",\"count\"\r\n1.5,7\r\n2.5,197121\r\n");
  g_assert_true (g_bytes_equal (csv, expected));

  test_act (window, "page('image')");
  test_wait_for (test_find_text (window, "2 rows") != NULL);
  test_settle (window);
  graphene_point_t point = test_locate (window, (WgSpot){ 0, 1, 1 });
  g_assert_cmphex (test_screen_pixel (test_viewport (window), &point), ==, WG_RGB (1, 2, 3));
}

static char *
dup_store_path (void)
{
  return g_build_filename (g_get_user_data_dir (), "waterglass", "layouts.ini", NULL);
}

/* What layouts.ini has for the selected lump, once nothing is being saved. */
static void
assert_stored (WgWindow *window, const char *text)
{
  const WgMapContent *map =
      wg_map_content_get (wg_selection_get_inspection (test_selection (window)));

  test_wait_for (wg_job_count () == 0);
  g_auto (WgGuess) guess = wg_guesses_lookup (map->bsp, map->lump, NULL);
  g_assert_cmpstr (guess.layout != NULL ? guess.layout->text : NULL, ==, text);
}

static const char *
get_layout (WgWindow *window)
{
  return wg_layout_bar_get_text (test_find (window, WG_TYPE_LAYOUT_BAR));
}

static void
save_layout (WgWindow *window, const char *action)
{
  g_assert_true (
      gtk_widget_activate_action (GTK_WIDGET (wg_window_get_page (window)), action, NULL));
  test_wait_for (wg_job_count () == 0);
  test_settle (window);
}

static const char *
save_unknown_lumps (void)
{
  g_auto (WgBspPlan) plan = { "rBSP", 51, .lumps[3] = test_pack ("fff", 1., 2., 3.),
                              .lumps[37] = test_pack ("ii", 1, 2),
                              .lumps[57] = test_pack ("i", 3) };

  return test_take ("a.bsp", wg_bsp_build (&plan));
}

static void
test_layout_is_kept_when_asked (void)
{
  g_autofree char *store = dup_store_path ();
  WgWindow *window = test_window_open (save_unknown_lumps (), "37");

  act_on_page (window, "table.layout", "i:a i:b");
  assert_stored (window, NULL);
  test_click (test_find_control (window, "table.remember"), NULL, GDK_BUTTON_PRIMARY);
  test_wait_for (wg_layout_bar_is_remembered (test_find (window, WG_TYPE_LAYOUT_BAR)));
  assert_stored (window, "i:a i:b");

  /* A valid prefix is no replacement for the built-in layout. */
  test_act (window, "select('VERTICES')");
  act_on_page (window, "table.layout", "f");
  test_act (window, "select('37')");
  test_click (test_find (window, GTK_TYPE_TEXT_VIEW), NULL, GDK_BUTTON_PRIMARY);
  test_press (window, "ctrl+z");
  g_assert_cmpstr (get_layout (window), ==, "i:a i:b");
  test_press (window, "ctrl+a");
  test_press (window, "h");
  g_assert_cmpint (count_rows (window), ==, 4);
  test_act (window, "select('VERTICES')");
  assert_stored (window, NULL);
  test_act (window, "select('37')");
  assert_stored (window, "i:a i:b");

  g_assert_cmpstr (get_layout (window), ==, "h");
  test_click (test_find (test_find (window, WG_TYPE_LAYOUT_BAR), GTK_TYPE_BUTTON), NULL,
              GDK_BUTTON_PRIMARY);
  g_assert_cmpstr (get_layout (window), ==, "i:a i:b");
  save_layout (window, "table.forget");
  assert_stored (window, NULL);
  g_assert_true (wg_layout_bar_can_remember (test_find (window, WG_TYPE_LAYOUT_BAR)));
  g_assert_no_errno (g_remove (store));
}

static void
test_layouts_of_two_windows (void)
{
  g_autofree char *store = dup_store_path ();
  const char *map = save_unknown_lumps ();
  WgWindow *first = test_window_open (map, "37"), *second = test_window_open (map, "37");

  act_on_page (first, "table.layout", "q:first");
  save_layout (first, "table.remember");
  act_on_page (second, "table.layout", "q:second");
  save_layout (second, "table.remember");
  g_assert_nonnull (test_find_text (second, "“q:first” has been remembered"));
  assert_stored (first, "q:first");
  save_layout (second, "table.remember");
  assert_stored (first, "q:second");

  test_act (first, "select('57')");
  act_on_page (first, "table.layout", "f");
  save_layout (first, "table.remember");
  assert_stored (first, "f");
  assert_stored (second, "q:second");
  g_assert_no_errno (g_remove (store));
}

static void
test_unusable_layouts (void)
{
  g_autofree char *store = dup_store_path (), *folder = g_path_get_dirname (store), *kept = NULL;

  g_assert_no_errno (g_mkdir_with_parents (folder, 0700));
  g_assert_true (g_file_set_contents (store, "my notes", -1, NULL));
  WgWindow *window = test_window_open (save_unknown_lumps (), "37");
  g_assert_nonnull (test_find_text (window, "layouts.ini cannot be used"));
  act_on_page (window, "table.layout", "q");
  save_layout (window, "table.remember");
  g_assert_nonnull (test_find_text (wg_window_get_page (window), "layouts.ini cannot be used"));
  g_assert_true (g_file_get_contents (store, &kept, NULL, NULL));
  g_assert_cmpstr (kept, ==, "my notes");
  g_assert_no_errno (g_remove (store));
}

static void
test_entities (void)
{
  WgWindow *window = test_window_open (test_take ("sea.bsp", test_build_water_map ()), "ENTITIES");

  gtk_editable_set_text (test_find (wg_window_get_page (window), GTK_TYPE_SEARCH_ENTRY), "SALT");
  test_wait_for (count_rows (window) == 1);
  test_settle (window);
  click_cell (window, 2, 3);
  g_assert_cmpstr (
      wg_fields_pane_get_selected (test_find (window, WG_TYPE_FIELDS_PANE))->value.text, ==, "Bay");
  g_autofree char *export = g_strdup_printf ("export-to('%s')", test_path ("found.csv"));
  test_act (window, export);
  test_wait_for (test_find_text (window, "Saved found.csv, with only the rows") != NULL);
  g_autofree char *csv = NULL;
  g_assert_true (g_file_get_contents (test_path ("found.csv"), &csv, NULL, NULL));
  g_auto (GStrv) lines = g_strsplit (g_strchomp (csv), "\n", -1);
  g_assert_cmpuint (g_strv_length (lines), ==, 2);
  test_assert_contains (lines[1], "Bay");
}

static void
test_sample_island (void)
{
  WgWindow *window = test_window_open (NULL, NULL);

  test_act (window, "open-sample");
  test_act (window, "tip('island')");
  test_wait_for (test_find_text (window, "Not game data") != NULL);
  g_assert_cmpstr (test_state (window, "water-3d"), ==, "true");
  g_assert_null (test_find_text (wg_window_get_page (window), "warning"));
}

int
main (int argc, char **argv)
{
  test_window_init (&argc, &argv);
  g_test_add_func ("/maps/tile-to-record", test_tile_to_record);
  g_test_add_func ("/maps/last-of-millions", test_last_of_millions);
  g_test_add_func ("/maps/typed-layout", test_typed_layout);
  g_test_add_func ("/maps/layout-is-kept-when-asked", test_layout_is_kept_when_asked);
  g_test_add_func ("/maps/layouts-of-two-windows", test_layouts_of_two_windows);
  g_test_add_func ("/maps/unusable-layouts", test_unusable_layouts);
  g_test_add_func ("/maps/entities", test_entities);
  g_test_add_func ("/maps/sample-island", test_sample_island);
  return g_test_run ();
}
