/* The first frame with 500 packages open beside an empty window's, the longest that the main loop
 * is held while browsing, and what an idle window costs. */
#include "bench/bench-report.h"
#include "subjects/ui/wg-subjects-ui.h"
#include "subjects/wg-subjects.h"
#include "support/test-window.h"

#include <stdlib.h>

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

  wg_subjects_register ();
  wg_subjects_register_ui ();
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

typedef struct
{
  double wall, cpu;
} Times;

static void
time_first_frame (const char *game, Times *best)
{
  double start = bench_read_children_clock ();
  int status;

  g_test_timer_start ();
  g_assert_true (g_spawn_sync (NULL,
                               (char **) (const char *[]){ program, "--first-frame", game, NULL },
                               NULL, 0, NULL, NULL, NULL, NULL, &status, NULL));
  g_assert_cmpint (status, ==, 0);
  best->wall = fmin (best->wall, 1e3 * g_test_timer_elapsed ());
  best->cpu = fmin (best->cpu, bench_read_children_clock () - start);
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
  Times ours = { INFINITY, INFINITY }, empty = ours;

  for (int round = 0; round < ROUNDS; round++)
    {
      time_first_frame (game, &ours);
      time_first_frame ("", &empty);
    }
  bench_report ("to the first frame", ours.wall, empty.wall, .most_cost = 1.2);
  bench_report ("the same in CPU time", ours.cpu, empty.cpu);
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
  double start = bench_read_clock (CLOCK_THREAD_CPUTIME_ID),
         until = bench_read_clock (CLOCK_MONOTONIC) + 1500;

  g_action_group_activate_action (G_ACTION_GROUP (window), action,
                                  parameter != NULL ? g_variant_new_string (parameter) : NULL);
  double longest = bench_read_clock (CLOCK_THREAD_CPUTIME_ID) - start;
  while (bench_read_clock (CLOCK_MONOTONIC) < until)
    {
      start = bench_read_clock (CLOCK_THREAD_CPUTIME_ID);
      drew = FALSE;
      test_turn ();
      if (!drew)
        longest = MAX (longest, bench_read_clock (CLOCK_THREAD_CPUTIME_ID) - start);
    }
  g_signal_handler_disconnect (clock, handler);
  return longest;
}

static void
report_turns (const char *place, WgWindow *window, const char *const (*steps)[2], gsize n_steps)
{
  BenchRow worst = { .most = 50 };

  for (gsize i = 0; i < n_steps; i++)
    {
      double longest = measure_longest_turn (window, steps[i][0], steps[i][1]);

      g_test_message ("%3.0f ms: %s %s", longest, steps[i][0], steps[i][1] ?: "");
      if (longest > worst.ours)
        worst.work = bench_text ("the longest turn in %s (`%s`)", place, steps[i][0]);
      worst.ours = fmax (worst.ours, longest);
    }
  bench_report_row (&worst);
}

static gboolean
stop_waiting (gpointer done)
{
  *(gboolean *) done = TRUE;
  return G_SOURCE_REMOVE;
}

/* The CPU time that the process takes meanwhile. */
static double
wait_idly (guint milliseconds)
{
  double before = bench_read_clock (CLOCK_PROCESS_CPUTIME_ID);
  gboolean done = FALSE;

  g_timeout_add (milliseconds, stop_waiting, &done);
  while (!done)
    g_main_context_iteration (NULL, TRUE);
  return bench_read_clock (CLOCK_PROCESS_CPUTIME_ID) - before;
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
  report_turns ("that folder", test_window_open (NULL, NULL), steps, G_N_ELEMENTS (steps));
  /* A last frame can come a few seconds after the last action. */
  wait_idly (2000);
  bench_report ("CPU time in 3 s of idling", wait_idly (3000));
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
    report_turns ("Unreal Tournament", test_window_open (NULL, NULL), steps, G_N_ELEMENTS (steps));
}

static void
bench_real_maps (void)
{
  const char *const steps[][2] = {
    { "open", test_shared ("corpus/bsp/goldsrc/halflife_c1a0a.bsp") },
    { "level-list", "entities" },
    { "open", test_shared ("corpus/bsp/apex/mp_lobby.bsp") },
    { "level-camera", "plan" },
    { "open", test_shared ("corpus/worlds/quake3/baseoa/pak0.pk3/maps/dm6ish.bsp") },
  };

  if (steps[0][1] != NULL)
    report_turns ("BSP maps", test_window_open (NULL, NULL), steps, G_N_ELEMENTS (steps));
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
  g_test_add_func ("/bench/real-maps", bench_real_maps);
  return g_test_run ();
}
