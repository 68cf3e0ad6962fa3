/* The way from a game's textures, through an upscaler, to a pack. */
#include "base/wg-job.h"
#include "files/wg-file-watch.h"
#include "files/wg-file.h"
#include "image/png/wg-png.h"
#include "image/wg-resample.h"
#include "packs/ui/wg-compare-pane.h"
#include "sample/wg-retouch.h"
#include "shell/pages/level/wg-level-loader.h"
#include "support/test-audit.h"
#include "support/test-pack-window.h"

#define FACTOR 2
/* The sample has at least this many textures that can be replaced, and masked ones among them. */
#define LEAST_TEXTURES 52
#define LEAST_MASKED 8

static gboolean
is_enabled (WgWindow *window, const char *action)
{
  return g_action_group_get_action_enabled (G_ACTION_GROUP (window), action);
}

/* Returns the number of pictures. */
static guint
export_originals (WgWindow *window)
{
  guint count = 0;

  test_wait_for (is_enabled (window, "pack-export-to"));
  if (wg_file_exists (test_path ("originals")))
    test_remove_folder (test_path ("originals"));
  test_act_in_scratch (window, "pack-export-to('~/originals')");
  test_wait_for (wg_job_count () == 0);

  g_autoptr (GPtrArray) entries = wg_file_list (test_path ("originals"), NULL);
  for (guint i = 0; i < entries->len; i++)
    count += *((const WgFolderEntry *) entries->pdata[i])->name != '.';
  return count;
}

/* Like most upscalers, this drops alpha and adds a suffix. Returns how many had a mask. */
static guint
upscale_originals (void)
{
  g_autoptr (GDir) dir = g_dir_open (test_path ("originals"), 0, NULL);
  guint n_masked = 0;

  for (const char *name; (name = g_dir_read_name (dir)) != NULL;)
    {
      g_autofree char *from = g_build_filename (test_path ("originals"), name, NULL),
                      *to = g_strdup_printf ("up/%.*s_x2.png", (int) strlen (name) - 4, name);

      if (*name == '.')
        continue;

      g_autoptr (WgImage) original = test_load_png (from), opaque = wg_image_make_opaque (original),
                          large = wg_retouch_enlarge (opaque, FACTOR, WG_ENLARGE_LANCZOS, TRUE);
      test_take (to, wg_png_encode (large));
      n_masked += wg_has_transparency (original);
    }
  return n_masked;
}

/* Returns the picture on the selected surface of the level on show. */
static const WgImage *
get_surface_picture (WgWindow *window)
{
  const WgLevelState *state = wg_level_loader_get_state (
      wg_level_loader_get (wg_page_get_workspace (wg_window_get_page (window))));

  test_wait_for (state->first_frame != NULL && state->selected.row >= 0);
  for (guint i = 0; i < state->first_frame->parts->len; i++)
    {
      const WgPart *part = &g_array_index (state->first_frame->parts, WgPart, i);

      for (guint j = 0; j < part->mesh->triangles->len; j++)
        if (g_array_index (part->mesh->infos, WgTriangleInfo, j).face == state->selected.row)
          return wg_model_find_material (state->first_frame, part, j)->base.image;
    }
  g_assert_not_reached ();
}

static void
test_walk_through (void)
{
  WgWindow *window = test_open_pack_page (test_sample (""));

  test_act (window, "pack-step('export')");

  guint n_textures = export_originals (window), n_masked = upscale_originals ();
  g_assert_cmpuint (n_textures, >=, LEAST_TEXTURES);
  g_assert_cmpuint (n_masked, >=, LEAST_MASKED);

  test_act_in_scratch (window, "audit-folder('~/up')");
  test_wait_for_counts (window, n_textures, n_masked, 0);

  test_act (window, "pack-step('build')");
  test_act_in_scratch (window, "collect-to(('~/up', '~/pack'))");
  test_wait_for (g_str_equal (test_state (window, "pack-step"), "'review'"));
  test_wait_for_counts (window, n_textures, 0, 0);
  g_assert_cmpuint (test_session (window)->audit->unreplaced->len, ==, 0);

  gtk_editable_set_text (test_find (window, GTK_TYPE_SEARCH_ENTRY), "Courtyard/Trim/Ban");
  test_wait_for (test_find_text (window, "Bathhouse/") == NULL);
  test_select_file (window, "Courtyard/Trim/Banner.dds");
  test_act (window, "audit-show-in-level");
  test_wait_for (g_str_equal (test_state (window, "page"), "'level'"));

  g_autoptr (WgImage) banner = test_load_png (test_path ("originals/Courtyard.Trim.Banner.png"));
  const WgImage *shown = get_surface_picture (window);
  g_assert_cmpint (shown->width, ==, (gint64) FACTOR * banner->width);
  g_assert_true (wg_has_transparency (shown));

  /* The pack is shown in place of the game's own files everywhere. */
  test_act (window, "select('Garden.Plants.Ivy')");
  const WgTexture *ivy = wg_selection_get_picture (test_selection (window))->texture;
  g_assert_cmpint (ivy->mips[0].width, ==, (gint64) FACTOR * ivy->width);
  test_act (window, "page('compare')");
  test_wait_for (test_find_text (window, "DXT5") != NULL);
}

static void
test_scopes (void)
{
  WgWindow *window = test_open_pack_page (test_sample (""));

  test_act (window, "pack-step('export')");
  test_act (window, "pack-scope('package')");
  g_assert_cmpuint (export_originals (window), ==, 3);
  test_select_file (window, "Marble");
  g_assert_cmpuint (export_originals (window), ==, 1);
  test_act (window, "pack-scope('map')");
  export_originals (window);
  g_assert_true (wg_file_exists (test_path ("originals/Detail.Grain.png")));
  g_assert_false (wg_file_exists (test_path ("originals/Garden.Plants.Ivy.png")));
}

static void
write_tinted (const char *file, guint32 seed)
{
  WgImage *picture = test_upscale (seed, FACTOR);

  wg_retouch_tint (picture, (int[]){ 80, 100, 115 }, (int[3]){ 0 });
  test_take (file, wg_png_encode (picture));
}

static void
preview (WgWindow *window, const char *file)
{
  test_select_file (window, file);
  test_press (window, "e");
  test_wait_for (is_enabled (window, "audit-mend-one"));
}

static void
test_mend (void)
{
  test_write_game ();
  write_tinted ("up/Pkg.Stone.png", 2);
  write_tinted ("up/Pkg.Wall.Stone.png", 1);
  write_tinted ("up/Pkg.A.B.Deep.png", 3);

  g_autoptr (GBytes) source = test_read (test_path ("up/Pkg.Stone.png"));
  WgWindow *window = test_open_pack_page (test_path ("Game"));
  g_assert_cmpstr (test_state (window, "pack-step"), ==, "'export'");
  test_act_in_scratch (window, "collect-to(('~/up', '~/pack'))");
  test_wait_for_counts (window, 3, 3, 0);

  preview (window, "Pkg/Stone.dds");
  const WgPairing *pairing =
      wg_compare_pane_get_scene (test_find (window, WG_TYPE_COMPARE_PANE))->pairing;
  g_assert_nonnull (pairing->sides[WG_SIDE_THIRD].texture);
  g_assert_cmpuint (pairing->comparison->findings->len, ==, 0);
  test_press (window, "e");
  test_wait_for_counts (window, 3, 2, 0);
  preview (window, "Pkg/Wall/Stone.dds");
  test_act (window, "audit-mend-all");
  test_wait_for_counts (window, 3, 0, 0);

  test_act_in_scratch (window, "audit-save-to('~/pack.zip')");
  test_wait_for (wg_file_exists (test_path ("pack.zip")));
  test_report (0, "audit @Game --pack @pack.zip");

  test_press (window, "ctrl+z");
  test_wait_for_counts (window, 3, 2, 0);
  test_act (window, "audit-undo");
  test_wait_for_counts (window, 3, 3, 0);
  g_assert_false (is_enabled (window, "audit-undo"));

  g_autoptr (GBytes) now = test_read (test_path ("up/Pkg.Stone.png"));
  g_assert_true (g_bytes_equal (now, source));
}

static void
test_target_is_remembered (void)
{
  test_write_game ();
  test_write_text ("Game/System/D3D10Drv.dll", "");
  test_put ("Pkg/Stone.dds", test_build_dds (2, FALSE, 2, WG_CODEC_BC2));

  WgWindow *window = test_open_pack_page (test_path ("Game"));
  g_assert_cmpstr (test_state (window, "pack-target"), ==, "'d3d10'");
  g_assert_cmpuint (test_session (window)->audit->unreplaced->len, ==, 6);
  test_act (window, "pack-target('openhp1')");
  test_wait_for_counts (window, 1, 0, 0);
  g_assert_cmpuint (test_session (window)->audit->unreplaced->len, ==, 7);
  gtk_widget_set_visible (GTK_WIDGET (window), FALSE);
  g_assert_cmpstr (test_state (test_open_pack_page (test_path ("Game")), "pack-target"), ==,
                   "'openhp1'");
}

static void
test_rebuilt_packages (void)
{
  test_write_rebuilt_pair ();

  WgWindow *window = test_open_pack_page (test_path ("Game"));
  test_act (window, "pack-target('packages')");
  test_act_in_scratch (window, "audit-folder('~/hd')");
  test_wait_for_counts (window, 4, 1, 0);
  test_select_file (window, "Wall.Good");
  test_wait_for (test_find_text (window, "128 × 128 ") != NULL);

  test_act (window, "select('Old')");
  test_act (window, "page('compare-packages')");
  test_select_file (window, "Wrong");

  const WgCompareScene *scene =
      wg_compare_pane_get_scene (test_find (window, WG_TYPE_COMPARE_PANE));
  test_wait_for (scene->pairing != NULL && scene->pairing->comparison != NULL &&
                 wg_findings_find (scene->pairing->comparison->findings, WG_FINDING_CONTENT) !=
                     NULL);
}

static void
note_change (gpointer has_changed)
{
  *(gboolean *) has_changed = TRUE;
}

/* Nothing would end such a watch, so that it would outlive its page. */
static void
test_page_out_of_sight_follows_no_file (void)
{
  gboolean has_changed = FALSE;
  WgFileWatch slower = { note_change, &has_changed, 3 * WG_FILE_WATCH_REST };

  test_write_rebuilt_pair ();

  WgWindow *window = test_window_open (test_path ("Game"), "Old");
  test_act (window, "page('compare-packages')");
  test_act (window, "page('details')");
  test_act_in_scratch (window, "compare-package-with('~/hd/Textures/old.utx')");
  test_wait_for (wg_job_count () == 0);

  wg_file_watch_set (&slower, test_path ("hd/Textures/old.utx"));
  test_write_text ("hd/Textures/old.utx", "changed");
  test_wait_for (has_changed);
  wg_file_watch_set (&slower, NULL);
  test_settle (window);
  g_assert_false (wg_selection_is_reload (test_selection (window)));
}

int
main (int argc, char **argv)
{
  test_window_init (&argc, &argv);
  g_test_add_func ("/pack-page/scopes", test_scopes);
  g_test_add_func ("/pack-page/walk-through", test_walk_through);
  g_test_add_func ("/pack-page/mend", test_mend);
  g_test_add_func ("/pack-page/target-is-remembered", test_target_is_remembered);
  g_test_add_func ("/pack-page/rebuilt-packages", test_rebuilt_packages);
  g_test_add_func ("/pack-page/out-of-sight-follows-no-file",
                   test_page_out_of_sight_follows_no_file);
  return g_test_run ();
}
