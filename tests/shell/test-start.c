/* Getting to a game: the start page's offers, and files that the document portal hands over. */
#include "shell/pages/wg-start-page.h"
#include "shell/window/wg-folder-offer.h"
#include "support/test-cli.h"
#include "support/test-window.h"

#include <glib/gstdio.h>
#include <sys/xattr.h>
#include <utime.h>

/* Takes over BYTES. The time is fixed, as the portal keeps it too. */
static const char *
write_below (const char *folder, const char *relative, GBytes *bytes)
{
  char *path = g_build_filename (folder, relative, NULL);
  g_autofree char *parent = g_path_get_dirname (path);

  g_assert_no_errno (g_mkdir_with_parents (parent, 0700));
  g_assert_true (g_file_set_contents (path, g_bytes_get_data (bytes, NULL),
                                      (gssize) g_bytes_get_size (bytes), NULL));
  g_assert_no_errno (g_utime (path, &(struct utimbuf){ 1, 1 }));
  g_bytes_unref (bytes);
  g_test_queue_free (path);
  return path;
}

static const char *
hand_over (const char *relative, GBytes *bytes)
{
  return write_below (g_get_user_runtime_dir (), relative, bytes);
}

static const WgNodeInfo *
get_selected (WgWindow *window)
{
  return wg_node_get_info (wg_selection_get_node (test_selection (window)));
}

static void
test_found_games (void)
{
  write_below (g_get_user_data_dir (), "Steam/steamapps/common/<b>Arena/Textures/Pack.utx",
               test_build_package (69));

  WgWindow *window = test_window_open (NULL, NULL);
  WgStartPage *page = test_find (window, WG_TYPE_START_PAGE);
  test_wait_for (test_find_text (page, "Unreal Engine 1 · Steam") != NULL);

  /* Coming back to the window looks again. */
  write_below (g_get_home_dir (), "Games/i/Textures/Pack.utx", test_build_package (69));
  test_press (window, "Shift_L");
  g_object_notify (G_OBJECT (window), "is-active");
  test_wait_for (test_find_text (page, "Unreal Engine 1 · ~/Games") != NULL);
  test_settle (window);

  test_click (test_find_text (page, "<b>Arena"), NULL, GDK_BUTTON_PRIMARY);
  test_wait_for (wg_selection_get_node (test_selection (window)) != NULL);
  g_assert_cmpstr (get_selected (window)->name, ==, "<b>Arena");
}

static void
test_hidden_neighbours (void)
{
  const char *alone = hand_over ("doc/1/Borrower.utx", test_build_borrower ("Lender.Shared"));
  const char *in_game =
      hand_over ("doc/2/Game/Textures/Borrower.utx", test_build_borrower ("Lender.Shared"));
  g_autofree char *choose =
      g_strdup_printf ("neighbours-in('%s/doc/2/Game')", g_get_user_runtime_dir ());
  g_autofree char *wrong =
      g_strdup_printf ("neighbours-in('%s/doc/3/Game')", g_get_user_runtime_dir ());

  hand_over ("doc/2/Game/Textures/Lender.utx", test_build_lender (WG_RGB (1, 2, 3)));
  hand_over ("doc/3/Game/Textures/Borrower.utx", test_build_package (69));

  WgWindow *window = test_window_open (alone, "Borrower");
  g_assert_nonnull (
      test_find_control (test_find (window, WG_TYPE_FOLDER_OFFER), "win.choose-neighbours"));
  g_assert_nonnull (test_find_text (window, "not permitted to look for Lender"));

  test_act (window, wrong);
  test_wait_for (test_find_text (window, "Borrower.utx is not in that folder") != NULL);
  test_act (window, choose);
  test_wait_for (g_str_equal (get_selected (window)->file, in_game));
  test_settle (window);
  g_assert_cmpstr (get_selected (window)->name, ==, "Borrower");
  g_assert_null (test_find (window, WG_TYPE_FOLDER_OFFER));
  g_assert_null (test_find_text (window, "not permitted"));
}

static void
test_hidden_or_absent (void)
{
  const char *alone = hand_over ("doc/4/Borrower.utx", test_build_borrower ("Lender.Shared"));
  const char *part =
      hand_over ("doc/5/Textures/Borrower.utx", test_build_borrower ("Lender.Shared"));
  const char *whole =
      hand_over ("doc/6/Game/Textures/Borrower.utx", test_build_borrower ("Lender.Shared"));
  g_autofree char *hidden = g_build_filename (g_get_user_runtime_dir (), "doc/4/Lender.utx", NULL);

  test_assert_contains (test_run ("check", alone)->text, "not permitted to look for Lender");
  test_assert_contains (test_run ("check", part)->text, "not permitted to look for Lender");
  g_assert_nonnull (test_find (test_window_open (part, NULL), WG_TYPE_FOLDER_OFFER));
  test_assert_contains (test_run ("check", whole)->text, "Lender is missing");
  test_assert_contains (test_expect (2, test_run ("list", hidden))->err, "not permitted");
  test_assert_contains (test_expect (2, test_run ("list", test_path ("Lender.utx")))->err,
                        "no such file");
}

static void
test_writing_beside (void)
{
  const char *package = test_take ("Pack.utx", test_build_package (69));
  const char *chosen = hand_over ("doc/9/chosen.png", g_bytes_new_static ("old", 3));
  g_autofree char *other = g_strconcat (chosen, ".png", NULL);

  test_expect (0, test_run ("export", package, "Wall.Brick", "-o", chosen));
  test_assert_contains (
      test_expect (2, test_run ("export", package, "Wall.Brick", "-o", other))->err,
      "not permitted to write chosen.png.png");
}

static void
test_real_path (void)
{
  const char *real = write_below (test_path ("Game"), "Textures/Pack.utx", test_build_package (69));
  const char *alone = hand_over ("doc/7/Pack.utx", test_build_package (69));
  const char *other = hand_over ("doc/8/Pack.utx", test_build_lender (0));

  if (setxattr (alone, "user.document-portal.host-path", real, strlen (real), 0) != 0 ||
      setxattr (other, "user.document-portal.host-path", real, strlen (real), 0) != 0)
    {
      g_test_skip ("This file system has no extended attributes");
      return;
    }
  g_assert_cmpstr (get_selected (test_window_open (alone, NULL))->file, ==, real);
  g_assert_cmpstr (get_selected (test_window_open (other, NULL))->file, ==, other);
}

int
main (int argc, char **argv)
{
  /* with-display has made a home for this run. */
  g_setenv ("XDG_RUNTIME_DIR", g_getenv ("HOME"), TRUE);
  test_window_init (&argc, &argv);
  g_test_add_func ("/start/found-games", test_found_games);
  g_test_add_func ("/start/hidden-neighbours", test_hidden_neighbours);
  g_test_add_func ("/start/hidden-or-absent", test_hidden_or_absent);
  g_test_add_func ("/start/writing-beside", test_writing_beside);
  g_test_add_func ("/start/real-path", test_real_path);
  return g_test_run ();
}
