/* Archives in the window: the tree, the gallery, search, fields, extracting and reloading. */
#include "base/wg-job.h"
#include "core/wg-search.h"
#include "image/png/wg-png.h"
#include "shell/wg-recent.h"
#include "support/test-archives.h"
#include "support/test-window.h"

static GBytes *
make_png (int width)
{
  g_autoptr (WgImage) image = test_pattern (width, 4);

  return test_keep (wg_png_encode (image));
}

static const char *
write_game (int width)
{
  test_write_archive (
      "deflate", "Game",
      TEST_FILES ({ "art/wall.png", make_png (width) }, { "art/door.wav", test_string ("RIFF") }));
  return test_path ("Game");
}

static WgNode *
get_node (WgWindow *window)
{
  return wg_selection_get_node (test_selection (window));
}

static void
go_to (WgWindow *window, const char *relative)
{
  WgDocument *document = wg_selection_get_document (test_selection (window));

  wg_selection_go_to_node (test_selection (window),
                           wg_document_open (document, test_path (relative)));
  test_settle (window);
}

static void
extract_to (WgWindow *window, const char *relative)
{
  g_action_group_activate_action (G_ACTION_GROUP (window), "extract-to",
                                  g_variant_new_string (test_path (relative)));
  test_wait_for (wg_job_count () == 0);
}

static int
get_width (WgWindow *window)
{
  return wg_selection_get_picture (test_selection (window))->texture->width;
}

static void
test_as_folder (void)
{
  WgWindow *window = test_window_open (write_game (8), NULL);
  g_autoptr (GPtrArray) roots =
      wg_document_list_roots (wg_selection_get_document (test_selection (window)));
  g_autoptr (GPtrArray) found = wg_search_run (roots, "door", 0, 10, NULL);

  test_wait_for (test_find_text (window, "wall.png") != NULL);
  g_assert_null (test_find_text (window, "door.wav"));
  g_assert_null (test_find_control (window, "win.extract"));
  g_assert_cmpuint (found->len, ==, 1);

  go_to (window, "Game/a.zip/ART/Wall.png");
  g_assert_cmpint (get_width (window), ==, 8);
  g_assert_true (wg_node_get_parent (wg_node_get_parent (wg_node_get_parent (get_node (window)))) ==
                 roots->pdata[0]);

  go_to (window, "Game/a.zip/art/door.wav");
  g_assert_true (get_node (window) == found->pdata[0]);
  g_assert_false (wg_node_is_damaged (get_node (window)));
  g_assert_nonnull (test_find_control (window, "win.extract"));
  extract_to (window, "one.wav");
  g_assert_cmpuint (g_bytes_get_size (test_keep (test_read (test_path ("one.wav")))), ==, 4);

  go_to (window, "Game/a.zip");
  g_assert_nonnull (test_find_control (window, "win.extract"));
  g_assert_nonnull (wg_field_find_child (
      wg_selection_get_inspection (test_selection (window))->fields, "wall.png"));
  extract_to (window, "out");
  g_assert_true (
      g_bytes_equal (test_keep (test_read (test_path ("out/art/wall.png"))), make_png (8)));
}

static void
test_pakfile_preview (void)
{
  g_auto (WgBspPlan) plan = { "VBSP", 20 };

  plan.lumps[40] = wg_zip_build (TEST_FILES ({ "materials/a.png", make_png (6) }), FALSE);

  WgWindow *window =
      test_window_open (test_take ("m.bsp", wg_bsp_build (&plan)), "materials/a.png");
  g_assert_cmpint (get_width (window), ==, 6);
  g_assert_nonnull (test_viewport (window));
}

static gboolean
is_recent (const char *path)
{
  g_autoptr (GPtrArray) paths = wg_recent_list (100);

  return g_ptr_array_find_with_equal_func (paths, path, g_str_equal, NULL);
}

static void
test_follows_archive (void)
{
  const char *path = test_path ("Game/a.zip/art/wall.png");

  write_game (8);

  WgWindow *window = test_window_open (path, NULL);
  test_wait_for (is_recent (path));
  write_game (12);
  test_wait_for (wg_selection_get_picture (test_selection (window)) != NULL &&
                 get_width (window) == 12);
}

static void
test_foreign_is_not_damaged (void)
{
  g_assert_false (
      wg_node_is_damaged (get_node (test_window_open (test_write_text ("a.xyz", "?"), NULL))));
  g_assert_true (
      wg_node_is_damaged (get_node (test_window_open (test_write_text ("a.png", "?"), NULL))));
}

int
main (int argc, char **argv)
{
  test_window_init (&argc, &argv);
  g_test_add_func ("/archive-pages/as-folder", test_as_folder);
  g_test_add_func ("/archive-pages/pakfile-preview", test_pakfile_preview);
  g_test_add_func ("/archive-pages/follows-archive", test_follows_archive);
  g_test_add_func ("/archive-pages/foreign-is-not-damaged", test_foreign_is_not_damaged);
  return g_test_run ();
}
