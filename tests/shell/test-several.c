/* Selecting several rows or thumbnails, their menu, and telling apart things of one name. */
#include "base/wg-job.h"
#include "core/wg-namesakes.h"
#include "core/wg-search.h"
#include "image/png/wg-png.h"
#include "sample/wg-archive-builder.h"
#include "shell/panes/wg-tree-pane.h"
#include "support/test-window.h"

static const char *
write_pictures (const char *const *names)
{
  g_autoptr (WgImage) image = test_pattern (8, 8);

  for (; *names != NULL; names++)
    test_take (*names, wg_png_encode (image));
  return test_path ("art");
}

static void
click_with (WgWindow *window, gpointer root, const char *text, const char *key)
{
  g_autofree char *down = g_strconcat ("keydown ", key, NULL),
                  *up = g_strconcat ("keyup ", key, NULL);

  test_xdotool (window, down);
  test_click (test_find_text (root, text), NULL, GDK_BUTTON_PRIMARY);
  test_xdotool (window, up);
}

static char *
dup_clipboard (WgWindow *window)
{
  g_auto (GValue) value = G_VALUE_INIT;

  g_assert_true (gdk_content_provider_get_value (
      gdk_clipboard_get_content (gtk_widget_get_clipboard (GTK_WIDGET (window))),
      g_value_init (&value, G_TYPE_STRING), NULL));
  return g_value_dup_string (&value);
}

static void
run_job (WgWindow *window, const char *action, const char *path)
{
  g_action_group_activate_action (G_ACTION_GROUP (window), action, g_variant_new_string (path));
  test_wait_for (wg_job_count () == 0);
}

static gboolean
exists (const char *relative)
{
  return g_file_test (test_path (relative), G_FILE_TEST_EXISTS);
}

static void
test_gallery (void)
{
  WgWindow *window = test_window_open (
      write_pictures ((const char *[]){ "art/ash.png", "art/elm.png", "art/oak.png", NULL }), NULL);
  WgPage *page = wg_window_get_page (window);

  test_wait_for (test_find_text (page, "oak.png") != NULL);
  test_settle (window);
  click_with (window, page, "ash.png", "ctrl");
  click_with (window, page, "oak.png", "ctrl");
  g_assert_cmpstr (test_node_name (window), ==, "art");
  g_assert_cmpuint (wg_selection_get_marked (test_selection (window))->len, ==, 2);

  test_act (window, "copy-name");
  g_autofree char *names = dup_clipboard (window);
  g_assert_cmpstr (names, ==, "ash.png\noak.png");
  run_job (window, "export-to", test_path ("out"));
  g_assert_true (exists ("out/ash.png") && exists ("out/oak.png") && !exists ("out/elm.png"));

  test_click (test_find_text (page, "elm.png"), NULL, GDK_BUTTON_PRIMARY);
  g_assert_cmpstr (test_node_name (window), ==, "elm.png");
  g_assert_null (wg_selection_get_marked (test_selection (window)));
}

static void
test_menu (void)
{
  WgWindow *window = test_window_open (
      write_pictures ((const char *[]){ "art/ash.png", "art/elm.png", NULL }), NULL);
  GtkWidget *tree = test_find (window, WG_TYPE_TREE_PANE);

  test_click (test_find_text (tree, "elm.png"), NULL, GDK_BUTTON_SECONDARY);
  test_wait_for (test_find (tree, GTK_TYPE_POPOVER_MENU) != NULL);
  g_assert_cmpstr (test_node_name (window), ==, "elm.png");
  g_signal_emit_by_name (gtk_widget_get_parent (test_find_text (tree, "File Path")), "clicked");
  test_wait_for (test_find (tree, GTK_TYPE_POPOVER_MENU) == NULL);
  g_autofree char *path = dup_clipboard (window);
  g_assert_cmpstr (path, ==, test_path ("art/elm.png"));

  test_press (window, "shift+F10");
  test_wait_for (test_find (tree, GTK_TYPE_POPOVER_MENU) != NULL);
  gtk_popover_popdown (test_find (tree, GTK_TYPE_POPOVER_MENU));
  test_settle (window);
}

static void
test_extract (void)
{
  g_autoptr (WgImage) image = test_pattern (8, 8);
  g_autoptr (GBytes) png = wg_png_encode (image);
  const WgPackedFile files[] = {
    { "a/ash.png", png }, { "a/elm.png", png }, { "b/oak.png", png }, { NULL }
  };
  WgWindow *window = test_window_open (test_take ("mod.pak", wg_pak_build (files)), NULL);
  WgPage *page = wg_window_get_page (window);

  test_wait_for (test_find_text (page, "oak.png") != NULL);
  test_settle (window);
  click_with (window, page, "elm.png", "ctrl");
  click_with (window, page, "oak.png", "shift");
  g_assert_cmpuint (wg_selection_get_marked (test_selection (window))->len, ==, 2);
  run_job (window, "extract-to", test_path ("out"));
  g_assert_true (exists ("out/a/elm.png") && exists ("out/b/oak.png") && !exists ("out/a/ash.png"));
}

static void
test_namesakes (void)
{
  WgWindow *window = test_window_open (
      write_pictures ((const char *[]){ "art/s1/maps/x.png", "art/s2/old/maps/x.png",
                                        "art/maps/x.png", "art/y.png", NULL }),
      NULL);
  g_autoptr (GPtrArray) roots =
      wg_document_list_roots (wg_selection_get_document (test_selection (window)));
  g_autoptr (GPtrArray) found = wg_search_run (roots, ".png", 0, 10, NULL);
  g_autoptr (GHashTable) folders = wg_namesakes_find (found);

  g_assert_cmpuint (g_hash_table_size (folders), ==, 3);
  g_assert_cmpstr (g_hash_table_lookup (folders, test_path ("art/s1/maps/x.png")), ==, "s1");
  g_assert_cmpstr (g_hash_table_lookup (folders, test_path ("art/maps/x.png")), ==, "art");
  test_wait_for (test_find_text (wg_window_get_page (window), "s2/old") != NULL);
  test_act (window, "search('x.p')");
  test_wait_for (test_find_text (test_find (window, WG_TYPE_TREE_PANE), "s2/old") != NULL);
}

/* The folders come first in the tree, and would use up the limit. */
static void
test_pictures_first (void)
{
  WgWindow *window =
      test_window_open (write_pictures ((const char *[]){ "art/walls/a.png", "art/walls2/b.png",
                                                          "art/zStoneWall.png", NULL }),
                        NULL);
  g_autoptr (GPtrArray) roots =
      wg_document_list_roots (wg_selection_get_document (test_selection (window)));
  g_autoptr (GPtrArray) found = wg_search_run (roots, "wall", 0, 2, NULL);

  g_assert_cmpuint (found->len, ==, 2);
  g_assert_cmpstr (wg_node_get_info (found->pdata[0])->name, ==, "zStoneWall.png");
  g_assert_cmpstr (wg_node_get_info (found->pdata[1])->name, ==, "walls");
}

int
main (int argc, char **argv)
{
  test_window_init (&argc, &argv);
  g_test_add_func ("/several/gallery", test_gallery);
  g_test_add_func ("/several/menu", test_menu);
  g_test_add_func ("/several/extract", test_extract);
  g_test_add_func ("/several/namesakes", test_namesakes);
  g_test_add_func ("/several/pictures-first", test_pictures_first);
  return g_test_run ();
}
