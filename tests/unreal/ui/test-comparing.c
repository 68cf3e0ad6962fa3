/* The simulation page beside a dump, or beside another build. */
#include "support/test-cli.h"
#include "support/test-input.h"
#include "support/test-sim-page.h"

#include <glib/gstdio.h>

#define SIDE 256

static WgComparer *
get_comparer (WgWindow *window)
{
  return wg_debugger_get_comparer (test_debugger (window));
}

static const WgComparison *
get_result (WgWindow *window)
{
  return wg_comparer_get_result (get_comparer (window));
}

static const WgStepCheck *
get_check (WgWindow *window)
{
  return wg_debugger_get_scene (test_debugger (window))->check;
}

/* Writes steps 1 to 20 into "mine", numbered from `first_number`. From step `bad_step` on, one more
 * byte of row 40 is wrong at each. */
static void
write_dump (const char *engine, int first_number, int bad_step)
{
  test_expect (0,
               test_run ("simulate", test_pool_package (), "Water.Pool", "--steps", "20", "--every",
                         "1", "--as", "indices", "--engine", engine, "-o", test_path ("right")));
  for (int step = 1; step <= 20; step++)
    {
      g_autofree char *right = g_strdup_printf ("right/%d.raw", step),
                      *name = g_strdup_printf ("mine/frame_%04d.raw", step - 1 + first_number);
      gsize size;
      guint8 *pixels = g_bytes_unref_to_data (test_read (test_path (right)), &size);

      for (int x = 0; x <= step - bad_step; x++)
        pixels[40 * SIDE + 7 + x] ^= 0x80;
      test_take (name, g_bytes_new_take (pixels, size));
    }
}

static WgColour
read_screen (WgWindow *window, int panel, int x, int y)
{
  graphene_point_t point = test_locate (window, (WgSpot){ panel, x, y });

  return test_screen_pixel (test_viewport (window), &point);
}

/* Both pictures are read from the screen, and held against the files. */
static void
assert_shows_both (WgWindow *window, guint step, guint count)
{
  g_autofree char *right = g_strdup_printf ("right/%u.raw", step),
                  *mine = g_strdup_printf ("mine/frame_%04u.raw", step);
  g_autoptr (GBytes) ours = test_read (test_path (right)), theirs = test_read (test_path (mine));
  const WgColour *palette = wg_sim_get_palette (test_sim_frame (window)->sim);

  g_assert_cmpuint (test_sim_frame (window)->step, ==, step);
  g_assert_cmpuint (get_check (window)->stages[WG_STAGE_RESULT].count, ==, count);
  for (int x = 7; x < 12; x++)
    {
      g_assert_cmphex (read_screen (window, WG_STAGE_RESULT, x, 40), ==,
                       palette[((const guint8 *) g_bytes_get_data (ours, NULL))[40 * SIDE + x]]);
      g_assert_cmphex (read_screen (window, WG_PANEL_THEIRS, x, 40), ==,
                       palette[((const guint8 *) g_bytes_get_data (theirs, NULL))[40 * SIDE + x]]);
      g_assert_cmpint (WG_RED (read_screen (window, WG_PANEL_DIFFERENCE, x, 40)) == 255, ==,
                       x < 7 + (int) count);
    }
}

static gboolean
is_enabled (WgWindow *window, const char *action)
{
  return g_action_group_get_action_enabled (G_ACTION_GROUP (window), action);
}

static void
test_steps_on (void)
{
  WgWindow *window = test_sim_open ("Elements.Water.Pool");

  write_dump ("ut436", 1, 17);
  test_sim_use_file (window, "against", test_path ("mine"));
  g_assert_cmpuint (test_sim_frame (window)->step, ==, 17);
  test_assert_contains (test_probe_text (window), "x 7   y 40   Ours");
  g_assert_nonnull (test_find_text (window, "Pixel 7, 40 at Step 17"));
  g_assert_false (is_enabled (window, "previous-difference"));
  g_assert_false (is_enabled (window, "apply-hint"));

  /* The pin's frame would cover the pixels that are read. */
  test_sim_act (window, "explain((100, 100))");
  test_sim_act (window, "zoom-actual");
  assert_shows_both (window, 17, 1);
  test_sim_act (window, "step-forward");
  assert_shows_both (window, 18, 2);
  test_sim_act (window, "seek(3)");
  assert_shows_both (window, 3, 0);

  g_autoptr (GArray) marks = NULL;
  g_object_get (wg_debugger_get_clock (test_debugger (window)), "marks", &marks, NULL);
  g_assert_cmpuint (marks->len, ==, 20);
  for (guint i = 0; i < marks->len; i++)
    g_assert_cmpint (g_array_index (marks, WgClockMark, i).flagged, ==,
                     g_array_index (marks, WgClockMark, i).step >= 17);

  test_click (test_find_control (window, "win.next-difference"), NULL, GDK_BUTTON_PRIMARY);
  test_wait_for_sim (window);
  test_press (window, "greater");
  test_wait_for_sim (window);
  g_assert_cmpuint (test_sim_frame (window)->step, ==, 18);

  /* It lasts through playing past the last file, a visit to another texture, and a reload. */
  test_act (window, "play");
  test_wait_for (test_sim_frame (window)->step > 22);
  g_assert_cmpint (get_check (window)->outcome, ==, WG_STEP_ABSENT);
  test_sim_act (window, "previous-difference");
  test_sim_act (window, "select('Elements.Water.Moonlit')");
  g_assert_null (get_check (window));
  test_sim_act (window, "back");
  g_assert_cmpuint (get_check (window)->difference.count, ==, 4);
  test_sim_act (window, "reload");
  g_assert_cmpuint (get_result (window)->n_differing, ==, 4);

  test_sim_act (window, "close-comparison");
  g_assert_null (get_check (window));
  g_assert_null (test_find_control (window, "win.close-comparison"));
}

static void
test_follows_the_folder (void)
{
  WgWindow *window = test_sim_open ("Elements.Water.Pool");

  test_write_text ("mine/notes.txt", "");
  test_sim_use_file (window, "against", test_path ("mine"));
  g_assert_null (get_result (window));
  write_dump ("ut436", 1, 17);
  test_wait_for (get_result (window) != NULL && get_result (window)->n_differing == 4);
  test_sim_act (window, "seek(18)");

  write_dump ("ut436", 1, 20);
  test_wait_for (get_result (window)->n_differing == 1);
  test_wait_for_sim (window);
  g_assert_cmpuint (get_check (window)->step, ==, 18);
  g_assert_cmpint (get_check (window)->outcome, ==, WG_STEP_AGREES);

  /* Many a script puts the old folder away and makes a new one. */
  g_assert_no_errno (g_rename (test_path ("mine"), test_path ("old")));
  write_dump ("ut436", 1, 5);
  test_wait_for (get_result (window) != NULL && get_result (window)->n_differing == 16);
  write_dump ("ut436", 1, 99);
  test_wait_for (get_result (window)->n_differing == 0);
}

static void
test_hint (void)
{
  WgWindow *window = test_sim_open ("Elements.Water.Pool");

  write_dump ("ut469", 0, 99);
  test_sim_use_file (window, "against", test_path ("mine"));
  test_click (test_find_control (window, "win.apply-hint"), NULL, GDK_BUTTON_PRIMARY);
  test_wait_for_sim (window);
  g_assert_cmpstr (test_state (window, "engine"), ==, "'ut469'");
  g_assert_cmpstr (test_state (window, "dump-step-offset"), ==, "1");
  g_assert_null (get_result (window)->first);
  g_assert_null (test_find_control (window, "win.apply-hint"));
  test_sim_act (window, "dump-flipped");
  g_assert_cmpuint (get_result (window)->n_differing, ==, 20);
}

static void
test_two_builds (void)
{
  WgWindow *window = test_sim_open ("Elements.Water.Pool");

  write_dump ("ut469", 1, 99);
  test_sim_act (window, "compare-engine('ut469')");
  test_sim_act (window, "seek(20)");

  g_autoptr (GBytes) later = test_read (test_path ("right/20.raw"));
  g_assert_cmpmem (get_check (window)->stages[WG_STAGE_RESULT].theirs->indices, SIDE * SIDE,
                   g_bytes_get_data (later, NULL), g_bytes_get_size (later));
  g_assert_cmpint (get_check (window)->outcome, ==, WG_STEP_DIFFERS);

  /* These two agree on water, so long as each edit reaches both. */
  test_sim_act (window, "ripple((30, 30))");
  test_sim_act (window, "engine('ut451-linux')");
  test_sim_act (window, "ripple((100, 90))");
  test_sim_act (window, "seek(700)");
  g_assert_cmpint (get_check (window)->outcome, ==, WG_STEP_AGREES);
  g_assert_null (get_result (window)->first);
  g_assert_cmpuint (get_result (window)->marks->len, >, 700);
}

static void
test_leaves_edits_out (void)
{
  WgWindow *window = test_sim_open ("Elements.Water.Pool");

  write_dump ("ut436", 1, 99);
  test_sim_act (window, "seek(12)");
  test_sim_act (window, "ripple((100, 90))");
  test_sim_act (window, "seek(20)");
  g_autofree char *edited = test_hash_result (window);

  test_sim_use_file (window, "against", test_path ("mine"));
  g_assert_null (get_result (window)->first);
  test_sim_act (window, "zoom-actual");
  assert_shows_both (window, 20, 0);
  test_sim_act (window, "close-comparison");
  g_autofree char *afterwards = test_hash_result (window);
  g_assert_cmpstr (afterwards, ==, edited);

  test_sim_use_file (window, "against", test_path ("mine"));
  test_click (test_find_control (window, "win.restore-edits"), NULL, GDK_BUTTON_PRIMARY);
  test_wait_for_sim (window);
  g_assert_cmpuint (get_result (window)->first->step, ==, 13);
  g_assert_null (test_find_control (window, "win.restore-edits"));

  test_sim_act (window, "close-comparison");
  test_sim_use_file (window, "against-edited", test_path ("mine"));
  g_assert_cmpuint (test_sim_frame (window)->step, ==, 13);
  g_assert_cmpuint (test_count_edits (window), ==, 1);
}

int
main (int argc, char **argv)
{
  test_window_init (&argc, &argv);
  /* The pointer must be out of the picture, whose pixels are read from the screen. */
  test_input_move (1, 1);
  g_test_add_func ("/comparing/steps-on", test_steps_on);
  g_test_add_func ("/comparing/follows-the-folder", test_follows_the_folder);
  g_test_add_func ("/comparing/hint", test_hint);
  g_test_add_func ("/comparing/two-builds", test_two_builds);
  g_test_add_func ("/comparing/leaves-edits-out", test_leaves_edits_out);
  return g_test_run ();
}
