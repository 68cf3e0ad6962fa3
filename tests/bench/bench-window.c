/* The first frame with 500 packages open beside an empty window's, the longest that the main loop
 * is held while browsing, and what an idle window costs. */
#include "support/test-window.h"

#include <stdlib.h>
#include <time.h>

#define N_PACKAGES 500
#define ROUNDS 7

static const char *program;

static void
on_painted (GdkFrameClock *clock, GtkWidget *window)
{
  if (!WG_IS_WINDOW (window) || wg_window_get_page (WG_WINDOW (window)) != NULL)
    _Exit (0);
}

/* The child process: shows a window, and leaves after the first frame that has the game in it. */
static int
show_first_frame (const char *game)
{
  g_autoptr (GtkApplication) application =
      g_object_new (ADW_TYPE_APPLICATION, "application-id", "io.github.waterglass.Waterglass",
                    "flags", G_APPLICATION_NON_UNIQUE, NULL);

  g_application_register (G_APPLICATION (application), NULL, NULL);
  GtkWidget *window =
      *game != '\0'
          ? GTK_WIDGET (wg_window_new (application))
          : g_object_new (ADW_TYPE_APPLICATION_WINDOW, "application", application, "default-width",
                          1280, "default-height", 800, "content", gtk_gl_area_new (), NULL);
  if (*game != '\0')
    wg_window_open (WG_WINDOW (window), (const char *const[]){ game, NULL }, NULL, NULL);
  gtk_window_present (GTK_WINDOW (window));
  g_signal_connect (gtk_widget_get_frame_clock (window), "after-paint", G_CALLBACK (on_painted),
                    window);
  while (gtk_widget_get_visible (window))
    g_main_context_iteration (NULL, TRUE);
  return EXIT_FAILURE;
}

static double
time_first_frame (const char *game)
{
  int status;

  g_test_timer_start ();
  g_assert_true (g_spawn_sync (NULL,
                               (char **) (const char *[]){ program, "--first-frame", game, NULL },
                               NULL, 0, NULL, NULL, NULL, NULL, &status, NULL));
  g_assert_cmpint (status, ==, 0);
  return g_test_timer_elapsed ();
}

static const char *
write_game (void)
{
  g_autoptr (GBytes) package = test_read (
      g_test_get_filename (G_TEST_BUILT, "Sample Game", "Textures", "Courtyard.utx", NULL));

  for (int i = 0; i < N_PACKAGES; i++)
    {
      g_autofree char *relative = g_strdup_printf ("Game/Textures/Pack%d.utx", i);
      test_write (relative, package);
    }
  return test_path ("Game");
}

static void
bench_first_frame (void)
{
  const char *game = write_game ();
  double ours = G_MAXDOUBLE, empty = G_MAXDOUBLE;

  for (int round = 0; round < ROUNDS; round++)
    {
      double with_game = time_first_frame (game), without = time_first_frame ("");

      ours = MIN (ours, with_game);
      empty = MIN (empty, without);
    }
  g_print ("first frame: %.3f s against %.3f s, %.2f times\n", ours, empty, ours / empty);
}

static double
read_clock (clockid_t clock)
{
  struct timespec now;

  clock_gettime (clock, &now);
  return now.tv_sec + now.tv_nsec / 1e9;
}

static void
on_frame (GdkFrameClock *clock, gboolean *drew)
{
  *drew = TRUE;
}

/* The main thread's CPU time in the longest turn that is not GTK's laying out and drawing. */
static double
measure_longest_turn (WgWindow *window, const char *action, const char *parameter)
{
  GdkFrameClock *clock = gtk_widget_get_frame_clock (GTK_WIDGET (window));
  gboolean drew = FALSE;
  gulong handler = g_signal_connect (clock, "before-paint", G_CALLBACK (on_frame), &drew);
  double start = read_clock (CLOCK_THREAD_CPUTIME_ID), until = read_clock (CLOCK_MONOTONIC) + 1.5;

  g_action_group_activate_action (G_ACTION_GROUP (window), action,
                                  parameter != NULL ? g_variant_new_string (parameter) : NULL);
  double longest = read_clock (CLOCK_THREAD_CPUTIME_ID) - start;
  while (read_clock (CLOCK_MONOTONIC) < until)
    {
      start = read_clock (CLOCK_THREAD_CPUTIME_ID);
      drew = FALSE;
      test_turn ();
      if (!drew)
        longest = MAX (longest, read_clock (CLOCK_THREAD_CPUTIME_ID) - start);
    }
  g_signal_handler_disconnect (clock, handler);
  return longest;
}

static void
report_turns (WgWindow *window, const char *const (*steps)[2], gsize n_steps)
{
  for (gsize i = 0; i < n_steps; i++)
    g_print ("longest turn: %3.0f ms, %s %s\n",
             1000 * measure_longest_turn (window, steps[i][0], steps[i][1]), steps[i][0],
             steps[i][1] != NULL && steps[i][1][0] != '/' ? steps[i][1] : "");
}

static gboolean
stop_waiting (gpointer done)
{
  *(gboolean *) done = TRUE;
  return G_SOURCE_REMOVE;
}

static void
bench_main_loop (void)
{
  const char *const steps[][2] = {
    { "open", write_game () },
    { "select", "Pack250" },
    { "select", "Pack250.Wall.Ashlar" },
    { "select", "Pack3.Trim.Grate" },
    { "page", "palette" },
    { "page", "details" },
    { "search", "a" },
    { "search", "" },
    { "reload" },
    { "page", "texture" },
  };
  WgWindow *window = test_window_open (NULL, NULL);
  gboolean done = FALSE;

  report_turns (window, steps, G_N_ELEMENTS (steps));

  double before = read_clock (CLOCK_PROCESS_CPUTIME_ID);
  g_timeout_add_seconds (3, stop_waiting, &done);
  while (!done)
    g_main_context_iteration (NULL, TRUE);
  g_print ("idle: %.1f ms of CPU in 3 s\n",
           1000 * (read_clock (CLOCK_PROCESS_CPUTIME_ID) - before));
}

static void
bench_real_level (void)
{
  const char *const steps[][2] = {
    { "open", test_shared ("corpus/ut99") },
    { "select", "CTF-Coret" },
    { "select", "CTF-Coret.Light1" },
    { "select", "CTF-Coret.:names" },
    { "select", "UTtech2" },
  };

  if (steps[0][1] != NULL)
    report_turns (test_window_open (NULL, NULL), steps, G_N_ELEMENTS (steps));
}

int
main (int argc, char **argv)
{
  if (argc == 3 && g_str_equal (argv[1], "--first-frame"))
    return show_first_frame (argv[2]);

  program = argv[0];
  test_window_init (&argc, &argv);
  g_test_add_func ("/first-frame", bench_first_frame);
  g_test_add_func ("/main-loop", bench_main_loop);
  g_test_add_func ("/real-level", bench_real_level);
  return g_test_run ();
}
