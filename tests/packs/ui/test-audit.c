/* The comparison, the replacements switch, and the review of a pack. */
#include "packs/ui/wg-audit-cell.h"
#include "packs/ui/wg-compare-pane.h"
#include "packs/wg-reviews.h"
#include "support/test-cli.h"
#include "support/test-pack-window.h"
#include "support/test-packs.h"

#include <glib/gstdio.h>

#define wait_for_text(window, text) test_wait_for (test_find_text (window, text) != NULL)

/* As another process sees it. */
static const char *
read_verdict (const char *file, const char *member)
{
  JsonObject *report = test_run ("audit", test_sample (""), "--json")->json;

  return json_object_get_string_member (test_json_find (report, "files", "file", file), member);
}

static void
test_review_survives (void)
{
  WgWindow *window = test_open_pack_page (test_sample (""));

  wait_for_text (window, "will use this file for Cellar.Floor.Cobbles");
  test_press (window, "a j n d a r k Return r");
  test_wait_for_counts (window, 20, 9, 2);
  /* On the disk at once, while the window is still open. */
  test_wait_for (g_strcmp0 (read_verdict ("Cellar/Floor/Marble.dds", "verdict"), "redo") == 0);
  g_assert_cmpstr (read_verdict ("Cellar/Floor/Marble.dds", "note"), ==, "dark");
  g_assert_cmpstr (read_verdict ("Cellar/Floor/Cobbles.dds", "verdict"), ==, "accept");
  gtk_widget_set_visible (GTK_WIDGET (window), FALSE);

  /* A new window shares nothing with the first but the file. */
  window = test_open_pack_page (test_sample (""));
  test_wait_for_counts (window, 20, 9, 2);
  wait_for_text (window, "20 files · 15 used by the game · 9 with findings · 2 reviewed");
  g_assert_nonnull (test_find_text (window, "Redo ✎"));
  test_act (window, "audit-accept-clean");
  test_wait_for_counts (window, 20, 9, 8);
  test_wait_for (g_strcmp0 (read_verdict ("Cellar/Plants/Ivy.dds", "verdict"), "accept") == 0);
  g_assert_null (read_verdict ("Cellar/Trim/Grate.dds", "verdict"));

  test_act (window, "audit-undo");
  test_wait_for_counts (window, 20, 9, 2);
  test_wait_for (read_verdict ("Cellar/Plants/Ivy.dds", "verdict") == NULL);
  g_assert_cmpstr (read_verdict ("Cellar/Floor/Cobbles.dds", "verdict"), ==, "accept");
}

static void
test_grid_and_coverage (void)
{
  g_autofree char *verdicts = wg_reviews_dup_path ();

  g_remove (verdicts);
  WgWindow *window = test_open_pack_page (test_sample (""));
  test_act (window, "audit-view('grid')");
  wait_for_text (window, "4 frames");
  test_settle (window);
  test_click (test_find_text (window, "4 frames"), NULL, GDK_BUTTON_PRIMARY);
  test_press (window, "shift+Right r");
  test_wait_for_counts (window, 20, 9, 5);
  test_wait_for (g_strcmp0 (read_verdict ("Cellar/Light/Rune3.dds", "verdict"), "redo") == 0);

  /* The list is emptied under a selected cell. */
  test_act (window, "audit-again");
  test_wait_for_counts (window, 20, 9, 5);

  test_act (window, "audit-view('coverage')");
  wait_for_text (window, "14 of 20");
  test_settle (window);
  test_click (test_find_text (window, "Cellar.Floor.Planks"), NULL, GDK_BUTTON_PRIMARY);
  g_assert_cmpstr (wg_node_get_info (wg_selection_get_node (test_selection (window)))->name, ==,
                   "Planks");
  g_assert_cmpstr (test_state (window, "show-tree"), ==, "true");
}

static const char *
write_game (void)
{
  test_take ("Game/Textures/Pkg/Stone.dds", test_build_dds (2, FALSE, 2, WG_CODEC_BC1));
  return test_take ("Game/Textures/Pkg.utx", test_build_replaceable ());
}

static void
test_changed_file (void)
{
  write_game ();
  WgWindow *window = test_open_pack_page (test_path ("Game"));
  wait_for_text (window, "OpenHP1 will use");
  test_act (window, "audit-accept");
  test_take ("Game/Textures/Pkg/Stone.dds", test_build_dds (3, FALSE, 2, WG_CODEC_BC1));
  wait_for_text (window, "Look again");
  g_assert_nonnull (test_find_text (window, "another picture"));
  test_write_text ("Game/Textures/Pkg/Stone.dds", "GIF89a");
  wait_for_text (window, "Rejected");

  test_take ("Game/Textures/Pkg/New.dds", test_build_dds (2, FALSE, 2, WG_CODEC_BC1));
  test_press (window, "n x F5");
  test_wait_for_counts (window, 2, 0, 0);
}

static void
test_file_changed_unseen (void)
{
  write_game ();
  test_take ("Game/Textures/Pkg/Fence.dds", test_build_dds (4, TRUE, 2, WG_CODEC_BC1));
  WgWindow *window = test_open_pack_page (test_path ("Game"));
  wait_for_text (window, "will use this file for Pkg.Fence");
  test_write_text ("Game/Textures/Pkg/Stone.dds", "GIF89a");
  test_act (window, "audit-next");
  wait_for_text (window, "Rejected");
}

static void
test_compare_page (void)
{
  WgWindow *window = test_window_open (write_game (), "Stone");

  test_act (window, "page('compare')");
  wait_for_text (window, "real 64 × 64 DXT1 · No findings");
  test_act (window, "zoom-in");
  graphene_point_t point = test_locate (window, (WgSpot){ 0, 31, 33 });
  test_click (test_viewport (window), &point, GDK_BUTTON_PRIMARY);
  test_assert_contains (test_probe_text (window), "original 15, 16");
  test_assert_contains (test_probe_text (window), "other 31, 33");

  double zoom = wg_viewport_get_zoom (test_viewport (window));
  test_take ("Game/Textures/Pkg/Stone.dds", test_build_dds (3, FALSE, 2, WG_CODEC_BC3));
  wait_for_text (window, "real 64 × 64 DXT5");
  test_settle (window);
  g_assert_cmpfloat (wg_viewport_get_zoom (test_viewport (window)), ==, zoom);

  const WgCompareScene *scene =
      wg_compare_pane_get_scene (test_find (window, WG_TYPE_COMPARE_PANE));
  test_click (test_find_text (window, "Show Where"), NULL, GDK_BUTTON_PRIMARY);
  g_assert_cmpint (scene->finding->kind, ==, WG_FINDING_CONTENT);
  g_assert_true (g_spawn_command_line_sync ("xdotool keydown Shift_L", NULL, NULL, NULL, NULL));
  test_wait_for (scene->flicked);
  g_assert_true (g_spawn_command_line_sync ("xdotool keyup Shift_L", NULL, NULL, NULL, NULL));
  test_wait_for (!scene->flicked);

  g_autofree char *with = g_strdup_printf (
      "compare-with('%s')", test_take ("b.dds", test_build_dds (2, FALSE, 4, WG_CODEC_BC1)));
  test_act (window, with);
  wait_for_text (window, "real 128 × 128");
  test_act (window, "select('Fence')");
  wait_for_text (window, "The mask is lost");
}

static void
test_switch (void)
{
  WgWindow *window = test_window_open (write_game (), "Stone");

  for (int i = 0; i < 3; i++)
    {
      g_assert_cmpint (wg_selection_get_picture (test_selection (window))->mips[0]->width, ==,
                       i == 1 ? 64 : 32);
      g_assert_cmpint (test_find_text (window, "which the pack’s rules accept") != NULL, ==,
                       i == 1);
      test_act (window, "replacements");
    }
}

static void
test_replaced_animation (void)
{
  for (int i = 0; i < 3; i++)
    {
      g_autofree char *path = g_strdup_printf ("Game/Textures/Pkg/Anim/F%d.dds", i);

      test_take (path, test_build_dds (5 + i, FALSE, 2, WG_CODEC_BC1));
    }

  WgWindow *window = test_window_open (write_game (), "Anim.F0");
  WgSpot outside_original = { 0, 40, 40 };
  graphene_point_t point;

  test_act (window, "replacements");
  test_act (window, "page('animation')");
  test_wait_for (wg_viewport_locate (test_viewport (window), outside_original, &point) &&
                 wg_viewport_pick (test_viewport (window), point.x, point.y).x ==
                     outside_original.x);
}

static const char *
read_game_verdict (const char *file, const char *member)
{
  JsonObject *report = test_run ("audit", test_path ("Game"), "--json")->json;

  return json_object_get_string_member (test_json_find (report, "files", "file", file), member);
}

/* Fence and Stone have good files, and no verdicts. */
static void
write_clean_pair (void)
{
  g_autofree char *verdicts = wg_reviews_dup_path ();

  g_remove (verdicts);
  write_game ();
  test_take ("Game/Textures/Pkg/Fence.dds", test_build_dds (4, TRUE, 2, WG_CODEC_BC1));
}

static void
review_elsewhere (const char *file, const char *texture, WgVerdict verdict, const char *note)
{
  g_autoptr (WgReviews) reviews = wg_reviews_new ();

  wg_reviews_set (reviews, read_game_verdict (file, "hash"), texture, verdict, note);
  g_assert_true (wg_reviews_save (reviews, NULL));
}

static void
test_accept_all_beside_another_window (void)
{
  write_clean_pair ();
  WgWindow *window = test_open_pack_page (test_path ("Game"));
  review_elsewhere ("Pkg/Stone.dds", "Pkg.Stone", WG_VERDICT_REDO, "too smooth");

  test_act (window, "audit-accept-clean");
  test_wait_for (g_strcmp0 (read_game_verdict ("Pkg/Fence.dds", "verdict"), "accept") == 0);
  g_assert_cmpstr (read_game_verdict ("Pkg/Stone.dds", "verdict"), ==, "redo");
  g_assert_cmpstr (read_game_verdict ("Pkg/Stone.dds", "note"), ==, "too smooth");
  test_wait_for_counts (window, 2, 0, 2);
  wait_for_text (window, "Redo ✎");
}

static void
test_note_beside_another_window (void)
{
  write_clean_pair ();
  WgWindow *window = test_open_pack_page (test_path ("Game"));
  test_select_file (window, "Pkg/Stone.dds");
  review_elsewhere ("Pkg/Stone.dds", "Pkg.Stone", WG_VERDICT_REDO, "too smooth");

  test_press (window, "n d i m Return");
  test_wait_for (g_str_has_suffix (read_game_verdict ("Pkg/Stone.dds", "note"), "dim"));
  g_assert_cmpstr (read_game_verdict ("Pkg/Stone.dds", "note"), ==, "too smooth; dim");
  g_assert_cmpstr (read_game_verdict ("Pkg/Stone.dds", "verdict"), ==, "redo");
}

static void
test_redo_on_strays (void)
{
  static const char *const strays[] = { "Pkg/Stone copy.dds", "Untitled.dds", "Pkg/STONE.dds",
                                        "Pkg/Stone_v2.dds" };

  write_clean_pair ();
  for (gsize i = 0; i < G_N_ELEMENTS (strays); i++)
    {
      g_autofree char *path = g_strconcat ("Game/Textures/", strays[i], NULL);

      /* All but the last have the good file's bytes. */
      test_take (path, test_build_dds (2, FALSE, i < 3 ? 2 : 4, WG_CODEC_BC1));
    }

  WgWindow *window = test_open_pack_page (test_path ("Game"));
  for (gsize i = 0; i < G_N_ELEMENTS (strays); i++)
    {
      test_select_file (window, strays[i]);
      test_act (window, "audit-redo");
      test_wait_for (g_strcmp0 (read_game_verdict (strays[i], "verdict"), "redo") == 0);
      g_assert_null (read_game_verdict ("Pkg/Stone.dds", "verdict"));
    }
  for (gsize i = 0; i < G_N_ELEMENTS (strays); i++)
    {
      g_autofree char *path = g_strconcat ("Game/Textures/", strays[i], NULL);

      g_assert_no_errno (g_remove (test_path (path)));
    }
  g_assert_null (read_game_verdict ("Pkg/Stone.dds", "verdict"));
}

static void
test_verdict_follows_a_renamed_file (void)
{
  write_clean_pair ();
  g_assert_no_errno (g_rename (test_path ("Game/Textures/Pkg/Stone.dds"),
                               test_path ("Game/Textures/Untitled.dds")));
  WgWindow *window = test_open_pack_page (test_path ("Game"));
  test_select_file (window, "Untitled.dds");
  test_act (window, "audit-redo");
  test_wait_for (g_strcmp0 (read_game_verdict ("Untitled.dds", "verdict"), "redo") == 0);
  g_assert_no_errno (g_rename (test_path ("Game/Textures/Untitled.dds"),
                               test_path ("Game/Textures/Pkg/Stone.dds")));
  g_assert_cmpstr (read_game_verdict ("Pkg/Stone.dds", "verdict"), ==, "redo");
}

/* Stone becomes another picture while Fence is on show, so nothing watches it. */
static WgWindow *
open_and_spoil_stone (void)
{
  write_clean_pair ();
  WgWindow *window = test_open_pack_page (test_path ("Game"));
  test_select_file (window, "Pkg/Fence.dds");
  wait_for_text (window, "will use this file for Pkg.Fence");
  test_take ("Game/Textures/Pkg/Stone.dds", test_build_dds (3, FALSE, 2, WG_CODEC_BC1));
  return window;
}

static void
test_accept_all_after_a_change (void)
{
  WgWindow *window = open_and_spoil_stone ();

  test_act (window, "audit-accept-clean");
  test_wait_for (g_strcmp0 (read_game_verdict ("Pkg/Fence.dds", "verdict"), "accept") == 0);
  g_assert_null (read_game_verdict ("Pkg/Stone.dds", "verdict"));
  test_wait_for_counts (window, 2, 1, 1);
}

static const char *
save_csv (WgWindow *window, const char *name)
{
  g_autofree char *action = g_strdup_printf ("audit-save-to('%s')", test_path (name));
  char *text = NULL;

  test_act (window, action);
  test_wait_for (g_file_get_contents (test_path (name), &text, NULL, NULL));
  g_test_queue_free (text);
  return text;
}

static void
test_report_after_a_change (void)
{
  WgWindow *window = open_and_spoil_stone ();

  test_assert_contains (save_csv (window, "a.csv"), "\"content\"");
  review_elsewhere ("Pkg/Fence.dds", "Pkg.Fence", WG_VERDICT_REDO, "rusty");
  test_assert_contains (save_csv (window, "b.csv"), "\"redo\",\"rusty\"");
  test_take ("Game/Textures/New.dds", test_build_dds (3, FALSE, 2, WG_CODEC_BC1));
  test_assert_contains (save_csv (window, "c.csv"), "New.dds");
}

static void
test_collect_beside_another_window (void)
{
  write_clean_pair ();
  WgWindow *window = test_open_pack_page (test_path ("Game"));

  review_elsewhere ("Pkg/Stone.dds", "Pkg.Stone", WG_VERDICT_REDO, NULL);
  test_act_in_scratch (window, "collect-to(('~/Game/Textures', '~/new'))");
  test_wait_for_counts (window, 1, 0, 0);
  g_assert_false (g_file_test (test_path ("new/Textures/Pkg/Stone.dds"), G_FILE_TEST_EXISTS));
}

int
main (int argc, char **argv)
{
  /* Verdicts of an earlier run, or the user's own, must not be seen. */
  g_autofree char *data_home = g_dir_make_tmp ("waterglass-data-XXXXXX", NULL);

  g_setenv ("XDG_DATA_HOME", data_home, TRUE);
  test_window_init (&argc, &argv);
  g_test_add_func ("/audit/review-survives", test_review_survives);
  g_test_add_func ("/audit/grid-and-coverage", test_grid_and_coverage);
  g_test_add_func ("/audit/changed-file", test_changed_file);
  g_test_add_func ("/audit/file-changed-unseen", test_file_changed_unseen);
  g_test_add_func ("/compare/page", test_compare_page);
  g_test_add_func ("/compare/switch", test_switch);
  g_test_add_func ("/compare/replaced-animation", test_replaced_animation);
  g_test_add_func ("/audit/accept-all-beside-another-window",
                   test_accept_all_beside_another_window);
  g_test_add_func ("/audit/note-beside-another-window", test_note_beside_another_window);
  g_test_add_func ("/audit/collect-beside-another-window", test_collect_beside_another_window);
  g_test_add_func ("/audit/redo-on-strays", test_redo_on_strays);
  g_test_add_func ("/audit/verdict-follows-a-renamed-file", test_verdict_follows_a_renamed_file);
  g_test_add_func ("/audit/accept-all-after-a-change", test_accept_all_after_a_change);
  g_test_add_func ("/audit/report-after-a-change", test_report_after_a_change);
  int status = g_test_run ();

  test_remove_folder (data_home);
  return status;
}
