/* Files that shrink, are replaced or vanish while they are open, of every kind and in every view.
 */
#include "base/wg-job.h"
#include "files/wg-file.h"
#include "scenes/wg-scene-node.h"
#include "shell/window/wg-notice-bar.h"
#include "support/test-packs.h"
#include "support/test-views.h"

#include <fcntl.h>
#include <glib/gstdio.h>
#include <unistd.h>

typedef enum
{
  SHRINK,
  REPLACE,
  VANISH,
  N_FATES,
} Fate;

static const char *const messages[N_FATES] = { "has changed since it was opened",
                                               "has changed since it was opened",
                                               "There is no such" };

static void
spoil (const char *path, Fate fate)
{
  g_autoptr (GBytes) bytes = test_read (path);
  gsize size = g_bytes_get_size (bytes);
  g_autofree char *zeros = g_malloc0 (size);
  GStatBuf before;

  g_assert_no_errno (g_stat (path, &before));
  if (fate == SHRINK)
    g_assert_no_errno (truncate (path, (off_t) size / 2));
  else if (fate == VANISH)
    g_assert_no_errno (g_remove (path));
  else
    {
      /* The hard case: by a copy that keeps the size and the date, as an unpacker makes. */
      g_assert_true (g_file_set_contents (path, zeros, (gssize) size, NULL));
      g_assert_no_errno (
          utimensat (AT_FDCWD, path, (struct timespec[]){ before.st_atim, before.st_mtim }, 0));
    }
}

static guint
count_told (WgProblems *problems, const char *file, Fate fate)
{
  g_autoptr (GPtrArray) list = wg_problems_list (problems);
  guint count = 0;

  for (guint i = 0; i < list->len; i++)
    {
      const WgProblem *problem = list->pdata[i];
      count +=
          g_str_equal (problem->file, file) && strstr (problem->message, messages[fate]) != NULL;
    }
  return count;
}

/* It is the window that gives a scene an editor, which follows the file and has its own words. */
static gboolean
is_in_scene (WgSelection *selection)
{
  return wg_inspection_get_scene (wg_selection_get_inspection (selection)) != NULL;
}

/* Returns the views, and sets `files` to what holds each on the disk. The test owns both. A folder
 * in an archive has no bytes that could change, and is left out. */
static GPtrArray *
list_views (const char *game, char ***files)
{
  GPtrArray *views = test_list_views (game);

  *files = g_new0 (char *, views->len + 1);
  g_test_queue_destroy ((GDestroyNotify) g_strfreev, *files);
  for (guint i = 0; i < views->len;)
    {
      const char *path = ((const WgAddress *) views->pdata[i])->file;

      if (wg_file_is_in_archive (path) && wg_file_is_folder (path))
        g_ptr_array_remove_index (views, i);
      else
        (*files)[i++] = wg_file_dup_disk_path (path);
    }
  return views;
}

/* Each kind says so unasked, and again whenever something in it is selected. */
static void
test_every_kind (void)
{
  char **files;
  GPtrArray *views = list_views (test_write_full_game ("Game"), &files);

  for (Fate fate = 0; fate < N_FATES; fate++)
    {
      g_autoptr (GPtrArray) selections = g_ptr_array_new_with_free_func (g_object_unref);
      g_autoptr (GHashTable) spoilt = g_hash_table_new (g_str_hash, g_str_equal);

      test_write_full_game ("Game");
      for (guint i = 0; i < views->len; i++)
        {
          const WgAddress *view = views->pdata[i];
          WgSelection *selection = wg_selection_new ();

          g_ptr_array_add (selections, selection);
          wg_selection_open (selection, (const char *const[]){ view->file, NULL }, NULL, view->key);
        }
      test_wait_for (wg_job_count () == 0);
      for (guint i = 0; i < views->len; i++)
        {
          char *file = files[i];

          g_assert_false (wg_selection_is_outdated (selections->pdata[i]));
          if (!g_file_test (file, G_FILE_TEST_IS_DIR) && g_hash_table_add (spoilt, file))
            spoil (file, fate);
        }

      for (guint i = 0; i < views->len; i++)
        {
          const WgAddress *view = views->pdata[i];
          WgSelection *selection = selections->pdata[i];
          g_autofree char *name = g_path_get_basename (view->file);

          if (!g_hash_table_contains (spoilt, files[i]) || is_in_scene (selection))
            continue;
          g_test_message ("%d: %s %s", fate, name, view->key ?: "");
          test_wait_for (wg_selection_is_outdated (selection));
          test_assert_contains (wg_selection_get_file_change (selection), name);
          g_assert_cmpuint (
              count_told (wg_document_get_problems (wg_selection_get_document (selection)),
                          view->file, fate),
              ==, 1);
          wg_selection_go_to_address (selection, view);
          test_wait_for (!wg_selection_is_busy (selection));
          g_assert_cmpuint (
              count_told (wg_selection_get_inspection (selection)->problems, view->file, fate), ==,
              1);
        }
    }
}

static gboolean
is_noticed (WgWindow *window, Fate fate)
{
  WgNoticeBar *bar = test_find (window, WG_TYPE_NOTICE_BAR);

  return bar != NULL && test_find_text (bar, messages[fate]) != NULL;
}

static void
test_every_view (void)
{
  const char *game = test_write_full_game ("Game");
  char **files;
  GPtrArray *views = list_views (game, &files);
  WgWindow *window = test_window_open (game, NULL);
  WgSelection *selection = test_selection (window);

  for (guint i = 0; i < views->len; i++)
    {
      const WgAddress *view = views->pdata[i];
      gboolean is_folder = g_file_test (files[i], G_FILE_TEST_IS_DIR);
      g_autoptr (GBytes) bytes = is_folder ? NULL : test_read (files[i]);
      test_show_view (window, view);
      /* A scene that can still be read is simply shown as it now is. */
      Fate fate = is_folder || is_in_scene (selection) ? VANISH : i % N_FATES;
      g_test_message ("%d: %s %s as %s", fate, files[i], view->key ?: "", view->page);
      g_autoptr (WgDocument) before = g_object_ref (wg_selection_get_document (selection));
      if (is_folder)
        g_assert_no_errno (g_rename (files[i], test_path ("Elsewhere")));
      else
        spoil (files[i], fate);

      /* The page draws from the file that has gone, and is then told of the node anew. */
      g_action_group_change_action_state (G_ACTION_GROUP (window), "show-hex",
                                          g_variant_new_boolean (TRUE));
      test_settle (window);
      wg_selection_go_to_address (selection, view);
      test_wait_for (wg_job_count () == 0);
      if (is_in_scene (selection))
        {
          test_wait_for (
              test_find_text (window, "The scene’s file has changed, and cannot be read") != NULL ||
              is_noticed (window, VANISH));
        }
      /* A page may reload by itself, as the comparison does. */
      else if (wg_selection_get_document (selection) == before)
        g_assert_true (is_noticed (window, fate));

      if (is_folder)
        g_assert_no_errno (g_rename (test_path ("Elsewhere"), files[i]));
      else
        test_write (files[i] + strlen (test_path ("")), bytes);
      wg_window_open (window, (const char *const[]){ game, NULL }, NULL, NULL);
      test_wait_for (!wg_selection_is_busy (selection));
    }
}

static void
test_told_at_once_and_mended_by_reload (void)
{
  const char *path = test_take ("Pack.utx", test_build_package (69));
  WgWindow *window = test_window_open (path, "Wall.Brick");

  spoil (path, VANISH);
  test_wait_for (test_find_text (window, "Pack.utx: There is no such file") != NULL);
  test_take ("Pack.utx", test_build_package (68));
  test_wait_for (test_find_text (window, "Pack.utx: The file has changed") != NULL);
  test_settle (window);
  test_click (test_find (test_find (window, WG_TYPE_NOTICE_BAR), GTK_TYPE_BUTTON), NULL,
              GDK_BUTTON_PRIMARY);
  g_assert_null (test_find (window, WG_TYPE_NOTICE_BAR));
  g_assert_null (test_find_text (window, "The file has changed"));
  g_assert_nonnull (wg_selection_get_picture (test_selection (window)));
}

static void
test_bad_save_and_good (void)
{
  const char *path = test_take ("Stone.dds", test_build_dds (1, FALSE, 1, WG_CODEC_BC1));
  WgWindow *window = test_window_open (path, NULL);

  for (Fate fate = 0; fate < N_FATES; fate++)
    {
      spoil (path, fate);
      test_wait_for (wg_selection_get_picture (test_selection (window)) == NULL);
      test_take ("Stone.dds", test_build_dds (2, FALSE, 1, WG_CODEC_BC1));
      test_wait_for (wg_selection_get_picture (test_selection (window)) != NULL);
    }
}

static void
test_reload_without_the_file (void)
{
  const char *path = test_take ("Game/Textures/Gone/Pack.utx", test_build_package (69));
  WgWindow *window = test_window_open (test_path ("Game"), "Pack.Wall.Brick");

  g_assert_cmpstr (test_node_name (window), ==, "Brick");
  spoil (path, VANISH);
  g_assert_no_errno (g_rmdir (test_path ("Game/Textures/Gone")));
  test_act (window, "reload");
  g_assert_cmpstr (test_node_name (window), ==, "Textures");
  g_assert_nonnull (test_find_text (window, "Pack.utx is no longer there"));

  g_autoptr (GPtrArray) roots =
      wg_document_list_roots (wg_selection_get_document (test_selection (window)));
  g_assert_cmpuint (roots->len, ==, 1);
}

static void
test_audited_file (void)
{
  WgWindow *window = test_window_open (test_write_full_game ("Game"), NULL);

  test_act (window, "page('audit')");
  /* The page starts on whichever file a worker finishes first. */
  test_wait_for (test_find_text (window, "Cellar/Floor/Cobbles.dds") != NULL &&
                 wg_job_count () == 0);
  test_wait_for (test_find_text (window, "Courtyard/Wall/Bricks.dds") != NULL);
  test_settle (window);
  test_click (test_find_text (wg_window_get_page (window), "Cellar/Floor/Cobbles.dds"), NULL,
              GDK_BUTTON_PRIMARY);
  test_wait_for (test_find_text (window, "will use this file for Cellar.Floor.Cobbles") != NULL);
  spoil (test_path ("Game/Textures/Cellar/Floor/Cobbles.dds"), VANISH);
  test_wait_for (test_find_text (window, messages[VANISH]) != NULL);
  g_assert_null (test_find_text (window, "will use this file"));
}

int
main (int argc, char **argv)
{
  test_window_init (&argc, &argv);
  g_test_add_func ("/changed-files/every-kind", test_every_kind);
  g_test_add_func ("/changed-files/every-view", test_every_view);
  g_test_add_func ("/changed-files/told-at-once", test_told_at_once_and_mended_by_reload);
  g_test_add_func ("/changed-files/bad-save-and-good", test_bad_save_and_good);
  g_test_add_func ("/changed-files/reload-without-the-file", test_reload_without_the_file);
  g_test_add_func ("/changed-files/audited-file", test_audited_file);
  return g_test_run ();
}
