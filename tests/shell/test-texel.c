/* From a texel to its byte and back, with real clicks and the screen's real pixels. It is run once
 * for each way of drawing; TEST_RENDERER says which the viewport must then be using. */
#include "core/pictures/wg-picture-views.h"
#include "shell/panes/wg-fields-pane.h"
#include "shell/panes/wg-hex-view.h"
#include "support/test-window.h"

static WgColour
get_screen_texel (WgWindow *window, WgSpot spot)
{
  graphene_point_t point = test_locate (window, spot);

  return test_screen_pixel (test_viewport (window), &point);
}

static void
click_texel (WgWindow *window, WgSpot spot)
{
  graphene_point_t point = test_locate (window, spot);

  test_click (test_viewport (window), &point, GDK_BUTTON_PRIMARY);
}

static void
test_texel_to_byte (void)
{
  g_autoptr (GBytes) file = test_build_package (69);
  WgWindow *window = test_window_open (test_write ("Pack.utx", file), NULL);

  test_wait_for (test_find_text (wg_window_get_page (window), "16 × 16") != NULL);
  test_settle (window);
  test_click (test_find_text (wg_window_get_page (window), "Brick"), NULL, GDK_BUTTON_PRIMARY);
  test_wait_for (g_str_equal (test_state (window, "page"), "'texture'"));
  g_assert_cmpstr (test_state (window, "show-hex"), ==, "false");
  test_act (window, "show-hex");
  for (int i = 0; i < 16; i++)
    g_assert_cmphex (get_screen_texel (window, (WgSpot){ 0, i, 15 - i }), ==,
                     test_pattern_colour (i + 16 * (15 - i)));
  test_assert_contains (wg_viewport_get_renderer (test_viewport (window)),
                        g_getenv ("TEST_RENDERER"));

  click_texel (window, (WgSpot){ 0, 5, 3 });
  WgLocation selected = wg_hex_view_get_selected (test_find (window, WG_TYPE_HEX_VIEW));
  const WgField *field = wg_fields_pane_get_selected (test_find (window, WG_TYPE_FIELDS_PANE));
  g_assert_cmpuint (selected.size, ==, 1);
  g_assert_cmpuint (((const guint8 *) g_bytes_get_data (file, NULL))[selected.offset], ==, 53);
  g_assert_cmpstr (field->name, ==, "Data");
  g_assert_cmpstr (field->parent->name, ==, "Mips[0]");
  g_assert_cmpuint (selected.offset, ==, field->location.offset + 53);
  g_assert_cmpint (wg_selection_get_place (test_selection (window))->entry, ==, 53);

  g_autofree char *probe = g_strdup_printf (
      "x 5   y 3   mip 0   index 53   RGBA 53 202 115 255   offset 0x%X", (guint) selected.offset);
  g_assert_cmpstr (test_probe_text (window), ==, probe);

  test_press (window, "Right Down");
  test_assert_contains (test_probe_text (window), "x 6   y 4   mip 0   index 70");

  /* And from a byte, in the next mip, back to its texel. */
  const WgMip *mip = &wg_selection_get_picture (test_selection (window))->texture->mips[1];
  g_autofree char *go_to = g_strdup_printf ("go-to('%u')", (guint) mip->data.offset + 2 * 8 + 7);
  test_act (window, go_to);
  g_assert_cmpstr (test_state (window, "mip"), ==, "1");
  test_assert_contains (test_probe_text (window), "x 7   y 2   mip 1");
}

/* One texel is one device pixel at any display scale, and the probe hits that one. */
static void
test_actual_size (void)
{
  WgWindow *window =
      test_window_open (test_take ("Pack.utx", test_build_package (69)), "Wall.Brick");

  test_act (window, "zoom-actual");
  for (int x = 0; x < 16; x++)
    g_assert_cmphex (get_screen_texel (window, (WgSpot){ 0, x, 9 }), ==,
                     test_pattern_colour (x + 16 * 9));
  click_texel (window, (WgSpot){ 0, 11, 7 });
  test_assert_contains (test_probe_text (window), "x 11   y 7");
  click_texel (window, (WgSpot){ 0, 2, 14 });
  test_assert_contains (test_probe_text (window), "x 2   y 14");
}

static void
test_palette_lights_texels (void)
{
  WgWindow *window =
      test_window_open (test_take ("Pack.utx", test_build_package (69)), "Wall.Brick");

  test_act (window, "page('palette')");
  g_assert_cmphex (get_screen_texel (window, (WgSpot){ WG_PANEL_PALETTE, 9, 2 }), ==,
                   test_pattern_colour (41));
  click_texel (window, (WgSpot){ WG_PANEL_PALETTE, 9, 2 });
  test_assert_contains (test_probe_text (window),
                        "index 41   RGB 41 214 31   stored alpha 255   texels 1");

  WgColour lit = get_screen_texel (window, (WgSpot){ 0, 9, 2 }),
           dimmed = get_screen_texel (window, (WgSpot){ 0, 10, 2 });
  g_assert_cmpuint (WG_RED (lit), ==, 255);
  g_assert_true (WG_RED (dimmed) == WG_GREEN (dimmed) && WG_RED (dimmed) < 100);
}

/* Some drivers give exactly the version that is asked for, and GTK by itself asks for 3.2. */
static void
test_asks_for_gl_3_3 (void)
{
  WgWindow *window = test_window_open (test_take ("Pkg.utx", test_build_package (69)), "Grate");
  GtkGLArea *area = test_find (test_viewport (window), GTK_TYPE_GL_AREA);
  GdkGLContext *context = area != NULL ? gtk_gl_area_get_context (area) : NULL;
  int major, minor;

  if (context == NULL || gdk_gl_context_get_use_es (context))
    {
      g_test_skip ("This run has no desktop OpenGL");
      return;
    }
  gdk_gl_context_get_required_version (context, &major, &minor);
  g_assert_cmpint (10L * major + minor, ==, 33);
}

int
main (int argc, char **argv)
{
  test_window_init (&argc, &argv);
  g_test_add_func ("/texel/to-byte", test_texel_to_byte);
  g_test_add_func ("/texel/actual-size", test_actual_size);
  g_test_add_func ("/texel/palette-lights-texels", test_palette_lights_texels);
  g_test_add_func ("/texel/asks-for-gl-3.3", test_asks_for_gl_3_3);
  return g_test_run ();
}
