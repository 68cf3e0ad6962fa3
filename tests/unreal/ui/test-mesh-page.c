/* The Mesh page, on the sample's carp. */
#include "render/gl/wg-gl-cache.h"
#include "support/test-cli.h"
#include "support/test-window.h"
#include "unreal/meshes/ui/wg-slot-panel.h"

static void
wait_for_text (WgWindow *window, const char *text)
{
  test_wait_for (test_find_text (window, text) != NULL);
  test_settle (window);
}

static WgWindow *
open_carp (void)
{
  WgWindow *window = test_window_open_sample ("Pond.CarpMesh");

  wait_for_text (window, "8 frames at 8 a second");
  test_act (window, "seek(0)");
  return window;
}

static char *
hash_view (WgWindow *window)
{
  g_autoptr (WgImage) image = wg_viewport_dup_image (test_viewport (window));

  return test_hash_image (image);
}

static void
test_plays (void)
{
  WgWindow *window = open_carp ();
  g_autofree char *first = hash_view (window);
  guint uploads = wg_gl_cache_count_image_uploads (), all = wg_gl_cache_count_uploads ();

  for (int i = 0; i < 8; i++)
    {
      test_act (window, "step-forward");

      g_autofree char *hash = hash_view (window);
      g_assert_cmpint (g_str_equal (hash, first), ==, i == 7);
    }
  g_assert_cmpuint (wg_gl_cache_count_uploads (), >, all);
  g_assert_cmpuint (wg_gl_cache_count_image_uploads (), ==, uploads);
  test_act (window, "mesh-sequence('dart')");
  wait_for_text (window, "8 frames at 24 a second");
}

static void
test_picks (void)
{
  WgWindow *window = open_carp ();
  WgViewport *layout = test_find (test_find (window, WG_TYPE_SLOT_PANEL), WG_TYPE_VIEWPORT);

  test_click (test_viewport (window), NULL, GDK_BUTTON_PRIMARY);
  test_wait_for (wg_selection_get_place (test_selection (window))->bytes.size > 0);
  test_assert_contains (test_probe_text (window), "Triangle");

  guint64 body = wg_selection_get_place (test_selection (window))->bytes.offset;
  test_click (test_find_text (window, "Skins.CarpFin"), NULL, GDK_BUTTON_PRIMARY);
  test_click (layout,
              &GRAPHENE_POINT_INIT (gtk_widget_get_width (GTK_WIDGET (layout)) * 0.6F,
                                    gtk_widget_get_height (GTK_WIDGET (layout)) * 0.45F),
              GDK_BUTTON_PRIMARY);
  test_wait_for (wg_selection_get_place (test_selection (window))->bytes.offset > body);
  wait_for_text (window, "Masked, Two-sided");
}

/* What is exported is what is shown, and that outlasts a reload. */
static void
test_skin_and_export (void)
{
  WgWindow *window = open_carp ();
  g_autofree char *export = g_strdup_printf ("export-to('%s')", test_path ("window/carp.obj"));

  test_act (window, "mesh-skin((0, 'Courtyard.Wall.Bricks'))");
  wait_for_text (window, "your choice");
  test_act (window, "mesh-sequence('Dart')");
  test_act (window, "seek(2)");
  test_act (window, "reload");
  wait_for_text (window, "Courtyard.Wall.Bricks");
  test_act (window, export);
  test_wait_for (g_file_test (test_path ("window/carp.obj"), G_FILE_TEST_EXISTS));
  test_expect (0, test_run ("export", test_sample ("System/Pond.u"), "CarpMesh", "--sequence",
                            "Dart", "--phase", "0.25", "--skin", "0=Courtyard.Wall.Bricks", "-o",
                            test_path ("script/carp.obj")));

  g_autoptr (GBytes) ours = test_read (test_path ("window/carp.obj")),
                     theirs = test_read (test_path ("script/carp.obj"));
  g_assert_true (g_bytes_equal (ours, theirs));

  test_act (window, "mesh-skin((0, 'No.Such'))");
  wait_for_text (window, "Pond.Skins.CarpScales");
  test_act (window, "select('Pond')");
  wait_for_text (window, "1 mesh, ");
}

int
main (int argc, char **argv)
{
  test_window_init (&argc, &argv);
  g_test_add_func ("/mesh-page/plays", test_plays);
  g_test_add_func ("/mesh-page/picks", test_picks);
  g_test_add_func ("/mesh-page/skin-and-export", test_skin_and_export);
  return g_test_run ();
}
