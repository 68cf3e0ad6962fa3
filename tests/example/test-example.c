/* One registration brings the example format to the window and to the command line. */
#include "commands/wg-cli-run.h"
#include "example/wg-heights.h"
#include "subjects/wg-subjects.h"
#include "support/test-cli.h"
#include "support/test-window.h"

static const char hill[] = "HMAP\3\0\1\0\12\50\36";

static const char *
write_hill (gsize size)
{
  return test_take ("hill.hmap", g_bytes_new_static (hill, size));
}

/* Runs this program again as a waterglass-cli that has the example in it. */
static const TestRun *
run (const char *const *arguments)
{
  g_autoptr (GStrvBuilder) line = g_strv_builder_new ();

  g_strv_builder_add (line, g_test_get_filename (G_TEST_BUILT, "tests/support/test-example", NULL));
  g_strv_builder_addv (line, (const char **) arguments);

  g_auto (GStrv) words = g_strv_builder_end (line);
  return test_finish (
      g_subprocess_newv ((const char *const *) words,
                         G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_STDERR_PIPE, NULL));
}

#define RUN(...) run ((const char *const[]){ "cli", __VA_ARGS__, NULL })

static void
test_command_line (void)
{
  const char *file = write_hill (sizeof hill - 1);

  test_assert_contains (test_expect (0, RUN ("show", file))->text, "Width");
  test_expect (0, RUN ("render", file, "--view", "slopes", "-o", test_path ("slopes.png")));

  g_autoptr (WgImage) picture = test_load_png (test_path ("slopes.png"));
  g_assert_cmphex (wg_image_get_colour (picture, picture->width / 2, picture->height / 2), ==,
                   WG_RGB (158, 158, 158));

  test_assert_contains (test_expect (1, RUN ("check", write_hill (9)))->text, "Heights");
}

static void
test_window (void)
{
  WgWindow *window = test_window_open (write_hill (sizeof hill - 1), NULL);

  g_assert_cmpstr (test_state (window, "page"), ==, "'slopes'");
  test_wait_for (test_find (window, WG_TYPE_VIEWPORT) != NULL);
  test_settle (window);

  graphene_point_t last = test_locate (window, (WgSpot){ 0, 2, 0 });
  g_assert_cmphex (test_screen_pixel (test_viewport (window), &last), ==, WG_RGB (118, 118, 118));
  test_click (test_viewport (window), &last, 1);
  test_assert_contains (test_probe_text (window), "-10");
}

int
main (int argc, char **argv)
{
  wg_registry_add (&wg_heights_subject);
  if (g_strcmp0 (argv[1], "cli") == 0)
    {
      wg_subjects_register ();
      return wg_cli_run ((const WgCommand *const[]){ &wg_show_command, &wg_check_command,
                                                     &wg_render_command, NULL },
                         argc - 1, argv + 1);
    }
  test_window_init (&argc, &argv);
  g_test_add_func ("/example/command-line", test_command_line);
  g_test_add_func ("/example/window", test_window);
  return g_test_run ();
}
