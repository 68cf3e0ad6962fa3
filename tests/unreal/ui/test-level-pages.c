/* The level and surface pages, on the sample's level. */
#include "render/gl/wg-gl-cache.h"
#include "sample/wg-level-builder.h"
#include "support/test-cli.h"
#include "support/test-window.h"

static WgWindow *
open_baths (void)
{
  WgWindow *window = test_window_open (test_sample ("Maps/Baths.unr"), NULL);

  test_wait_for (test_find_text (window, "40 surfaces") != NULL);
  test_act (window, "seek(0)");
  return window;
}

static void
click_text (WgWindow *window, const char *text)
{
  test_wait_for (test_find_text (window, text) != NULL);
  test_settle (window);
  test_click (test_find_text (window, text), NULL, GDK_BUTTON_PRIMARY);
}

static void
test_pick (void)
{
  WgWindow *window = open_baths ();
  test_act (window, "surface(0)");
  g_assert_nonnull (test_find_text (window, "Baths.MossyCobbles"));

  /* From the start, the portal is straight ahead. */
  test_act (window, "level-start");
  test_click (test_viewport (window), NULL, 1);
  test_wait_for (test_find_text (window, "Surface 3") != NULL);
  WgLocation record = wg_selection_get_place (test_selection (window))->bytes;
  g_assert_cmpuint (record.size, >=, 16);

  /* The map stays selected, with all its pages, until the record's fields are asked for. */
  g_assert_cmpstr (wg_node_get_info (wg_selection_get_node (test_selection (window)))->name, ==,
                   "Baths.unr");
  test_act (window, "page('gallery')");
  g_assert_cmpstr (test_state (window, "page"), ==, "'gallery'");
  test_act (window, "page('level')");
  test_act (window, "surface-record");
  g_assert_cmpstr (wg_selection_get_place (test_selection (window))->field->parent->name, ==,
                   "[3]");
  g_assert_cmpuint (wg_selection_get_place (test_selection (window))->bytes.offset, ==,
                    record.offset);

  guint uploads = wg_gl_cache_count_uploads ();
  g_assert_cmpuint (uploads, >, 0);
  test_press (window, "w");
  g_assert_cmpuint (wg_gl_cache_count_uploads (), ==, uploads);

  test_act (window, "page('surface')");
  test_wait_for (test_find_text (window, "No detail: this surface is a portal") != NULL);
  g_assert_nonnull (test_find_text (window, "Frame buffer"));
}

/* The calculation on the surface page is that of the point that was clicked in the level. */
static void
test_clicked_point (void)
{
  WgWindow *window = open_baths ();
  g_autoptr (GPtrArray) texts = g_ptr_array_new_with_free_func (g_free);

  for (int i = 0; i < 2; i++)
    {
      GtkWidget *viewport;

      test_act (window, "page('level')");
      viewport = GTK_WIDGET (test_viewport (window));
      test_click (viewport,
                  &GRAPHENE_POINT_INIT (gtk_widget_get_width (viewport) / 2.0F + 6 * i,
                                        gtk_widget_get_height (viewport) / 2.0F),
                  GDK_BUTTON_PRIMARY);
      test_wait_for (test_find_text (window, "Surface 3") != NULL);
      test_act (window, "page('surface')");
      test_wait_for (test_find_text (window, "Frame buffer") != NULL);
      g_ptr_array_add (texts, g_strdup (gtk_label_get_text (
                                  GTK_LABEL (test_find_text (window, "Frame buffer")))));
    }
  g_assert_cmpstr (texts->pdata[0], !=, texts->pdata[1]);
}

static void
test_missing_packages (void)
{
  g_autoptr (WgPackageBuilder) builder = wg_package_builder_new (69);
  int rare = wg_package_builder_import (builder, "Texture", "Few.Moss"),
      common = wg_package_builder_import (builder, "Texture", "Many.Wall.Brick");
  WgQuad walls[3];

  wg_package_builder_import (builder, "Sound", "Ambience.Hum");
  for (int i = 0; i < 3; i++)
    walls[i] = (WgQuad){ i == 0 ? rare : common, { 50, 9 * i, 0 }, { 0, 9, 0 }, { 0, 0, -9 } };
  wg_package_builder_add_level (builder, &(WgLevelPlan){ walls, 3 });

  WgWindow *window =
      test_window_open (test_take ("Lone.unr", wg_package_builder_finish (builder)), NULL);
  test_wait_for (test_find_text (window, "lack their textures from Many (2), Few (1).") != NULL);
}

static void
test_what_if_and_used_by (void)
{
  WgWindow *window = open_baths ();

  test_act (window, "surface(1)");
  test_act (window, "page('surface')");
  test_wait_for (test_find_text (window, "Frame buffer") != NULL);
  g_assert_null (test_find_text (window, "this surface is a portal"));
  g_assert_null (test_find_text (window, "not as in the file"));

  test_click_tab (window, "what-if");
  click_text (window, "Portal");
  test_click_tab (window, "calculation");
  test_wait_for (test_find_text (window, "No detail: this surface is a portal") != NULL);

  g_assert_nonnull (test_find_text (window, "not as in the file"));
  test_click (test_find_text (window, "Used By"), NULL, GDK_BUTTON_PRIMARY);
  test_wait_for (test_find_text (window, "4 surfaces") != NULL);
}

static char *
hash_view (WgWindow *window)
{
  g_autoptr (WgImage) image = wg_viewport_dup_image (test_viewport (window));

  return test_hash_image (image);
}

static void
test_actors (void)
{
  static const char *const changes[] = { "level-key(0.5)", "level-hidden('movers')",
                                         "level-shown('hidden')" };
  WgWindow *window = test_window_open_sample ("Baths.Door");

  click_text (window, "Show in Level");
  test_wait_for (test_find_text (window, "2 keys") != NULL &&
                 test_find_text (window, "40 surfaces") != NULL);
  test_act (window, "seek(0)");

  /* The camera now faces the door, so a click in the middle finds it again. */
  test_act (window, "surface(-1)");
  g_assert_null (test_find_text (window, "2 keys"));
  test_click (test_viewport (window), NULL, GDK_BUTTON_PRIMARY);
  test_wait_for (test_find_text (window, "2 keys") != NULL);
  for (gsize i = 0; i < G_N_ELEMENTS (changes); i++)
    {
      g_autofree char *before = hash_view (window);

      test_act (window, changes[i]);

      g_autofree char *after = hash_view (window);
      g_assert_cmpstr (before, !=, after);
    }
  test_act (window, "surface-record");
  g_assert_cmpstr (test_node_name (window), ==, "Door");
}

int
main (int argc, char **argv)
{
  test_window_init (&argc, &argv);
  g_test_add_func ("/level-pages/pick", test_pick);
  g_test_add_func ("/level-pages/clicked-point", test_clicked_point);
  g_test_add_func ("/level-pages/missing-packages", test_missing_packages);
  g_test_add_func ("/level-pages/what-if-and-used-by", test_what_if_and_used_by);
  g_test_add_func ("/level-pages/actors", test_actors);
  return g_test_run ();
}
