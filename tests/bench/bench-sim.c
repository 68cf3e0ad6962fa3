/* Each tuned path beside the scalar reference, in CPU time, and the worst step back. */
#include "base/wg-path.h"
#include "game/wg-unreal-timeline.h"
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
time_paths (WgTimeline *timeline, gboolean filter_only, double best[MOST_PATHS])
{
  const int rounds = 9, steps = 60;

  for (guint path = 0; path < MOST_PATHS; path++)
    best[path] = G_MAXDOUBLE;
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
}

static void
print_paths (const char *title, const double best[MOST_PATHS])
{
  g_print ("%-32s scalar %6.1f us", title, best[0]);
  for (guint path = 1; path < MOST_PATHS && wg_kernels_get (path) != NULL; path++)
    g_print ("   %s %5.1f us (%4.1fx)", wg_kernels_get (path)->name, best[path],
             best[0] / best[path]);
  g_print ("\n");
}

static void
compare_paths (const char *title, WgSimSpec *spec, gboolean filter_only)
{
  g_autoptr (WgTimeline) timeline = test_timeline (spec);
  double best[MOST_PATHS];

  time_paths (timeline, filter_only, best);
  print_paths (title, best);
}

typedef struct
{
  double best[MOST_PATHS];
  double gain; /* of the fastest path */
} Timing;

static int
compare_gains (gconstpointer a, gconstpointer b)
{
  double difference = ((const Timing *) a)->gain - ((const Timing *) b)->gain;

  return (difference > 0) - (difference < 0);
}

static void
time_package (WgGame *game, WgUePackage *package, GArray *timings)
{
  for (guint i = 1; package != NULL && i <= package->exports->len; i++)
    {
      WgExport export = { package, i };
      g_autoptr (WgTimeline) timeline =
          wg_ue_entry_is_a (wg_export_get_entry (&export), "WetTexture")
              ? wg_unreal_timeline_new (game, &export, 1, NULL, NULL, NULL)
              : NULL;
      Timing timing = { 0 };

      if (timeline == NULL || wg_sim_count_pixels (wg_timeline_get_state (timeline)->textures[0]) !=
                                  (gsize) SIDE * SIDE)
        continue;
      /* Many of the real sources are in packages that are not at hand. */
      wg_timeline_edit (timeline, &(WgSimEdit){ WG_EDIT_SOURCE });
      time_paths (timeline, FALSE, timing.best);
      for (guint path = 0; path < MOST_PATHS; path++)
        timing.gain = MAX (timing.gain, timing.best[0] / timing.best[path]);
      g_array_append_val (timings, timing);
    }
}

static void
compare_real_water (const char *shared)
{
  g_autofree char *folder = g_build_filename (shared, "corpus", "ut99", "Textures", NULL);
  g_autoptr (GPtrArray) files = wg_path_list (folder, NULL);
  g_autoptr (WgGame) game = wg_game_new (NULL);
  g_autoptr (GArray) timings = g_array_new (FALSE, FALSE, sizeof (Timing));

  for (guint i = 0; files != NULL && i < files->len; i++)
    {
      g_autofree char *path =
          g_build_filename (folder, ((WgFolderEntry *) files->pdata[i])->name, NULL);

      time_package (game, wg_game_get_package (game, path, NULL), timings);
    }
  if (timings->len == 0)
    return;
  g_array_sort (timings, compare_gains);
  g_print ("Of the %u Wets of that size in the Unreal Tournament packages, by gain:\n",
           timings->len);
  print_paths ("  the least", g_array_index (timings, Timing, 0).best);
  print_paths ("  the median", g_array_index (timings, Timing, timings->len / 2).best);
  print_paths ("  the greatest", g_array_index (timings, Timing, timings->len - 1).best);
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
  if (g_getenv ("WATERGLASS_SHARED") != NULL)
    compare_real_water (g_getenv ("WATERGLASS_SHARED"));
  time_stepping_back ("Wet, 32 drops", wet);
  time_stepping_back ("Fire, 1024 sparks", fire);
  return 0;
}
