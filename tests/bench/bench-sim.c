/* Each tuned path beside the scalar reference, in CPU time, and the worst step back. */
#include "sim/wg-fire.h"
#include "support/test-sim.h"

#include <time.h>

#define SIDE 256
#define MOST_PATHS 3

static double
get_microseconds (void)
{
  struct timespec now;

  clock_gettime (CLOCK_THREAD_CPUTIME_ID, &now);
  return now.tv_sec * 1e6 + now.tv_nsec / 1e3;
}

/* The paths take turns, and each keeps its best round, so that a busy machine is fair to all. */
static void
compare_paths (const char *title, WgSimSpec *spec, gboolean filter_only)
{
  const int rounds = 15, steps = 100;
  g_autoptr (WgTimeline) timeline = test_timeline (spec);
  double best[MOST_PATHS] = { G_MAXDOUBLE, G_MAXDOUBLE, G_MAXDOUBLE };

  test_seek (timeline, 300);
  for (int round = 0; round < rounds; round++)
    for (guint path = 0; path < MOST_PATHS && wg_kernels_get (path) != NULL; path++)
      {
        g_autoptr (WgSimState) state = wg_sim_state_copy (wg_timeline_get_state (timeline));
        double start = get_microseconds ();

        for (int i = 0; i < steps; i++)
          if (filter_only)
            wg_fire_filter (state->textures[0], wg_kernels_get (path));
          else
            wg_sim_state_step (state, wg_kernels_get (path), NULL);

        double each = (get_microseconds () - start) / steps;
        best[path] = MIN (best[path], each);
      }

  g_print ("%-32s scalar %6.1f us", title, best[0]);
  for (guint path = 1; path < MOST_PATHS && wg_kernels_get (path) != NULL; path++)
    g_print ("   %s %5.1f us (%4.1fx)", wg_kernels_get (path)->name, best[path],
             best[0] / best[path]);
  g_print ("\n");
}

static void
time_stepping_back (const char *title, WgSimSpec *spec)
{
  const guint last = 100000;
  g_autoptr (WgTimeline) timeline = test_timeline (spec);
  double start = get_microseconds (), worst = 0;

  test_seek (timeline, last);
  g_print ("%-32s to step %u in %.1f s, %zu MiB;", title, last, (get_microseconds () - start) / 1e6,
           wg_timeline_count_checkpoint_bytes (timeline) >> 20);
  for (guint from = last; from > 1000; from /= 3)
    {
      test_seek (timeline, from);
      for (guint step = from - 1; step > from - 600; step--)
        {
          start = get_microseconds ();
          test_seek (timeline, step);
          wg_sim_frame_unref (wg_timeline_dup_frame (timeline));

          double taken = get_microseconds () - start;
          worst = MAX (worst, taken);
        }
    }
  g_print (" worst step back %.2f ms (a 60 Hz frame is 16.67)\n", worst / 1e3);
}

int
main (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);
  g_autoptr (WgSimSpec) wet = test_random_spec (rand, WG_SIM_WET, SIDE, SIDE, 32);
  g_autoptr (WgSimSpec) storm = test_random_spec (rand, WG_SIM_WET, SIDE, SIDE, 256);
  g_autoptr (WgSimSpec) wave = test_random_spec (rand, WG_SIM_WAVE, SIDE, SIDE, 32);
  g_autoptr (WgSimSpec) fire = test_random_spec (rand, WG_SIM_FIRE, SIDE, SIDE, 256);

  wg_sim_spec_set (wet, WG_SIM_WAVE_AMP, 128);
  wg_sim_spec_set (storm, WG_SIM_WAVE_AMP, 255);
  g_print ("All are %d x %d, with drops and sparks of random types.\n", SIDE, SIDE);
  compare_paths ("Wet, 32 drops, WaveAmp 128", wet, FALSE);
  compare_paths ("Wet, 256 drops, WaveAmp 255", storm, FALSE);
  compare_paths ("Wave, 32 drops", wave, FALSE);
  compare_paths ("Fire, the filter", fire, TRUE);
  compare_paths ("Fire, 1024 sparks", fire, FALSE);
  time_stepping_back ("Wet, 32 drops", wet);
  time_stepping_back ("Fire, 1024 sparks", fire);
  return 0;
}
