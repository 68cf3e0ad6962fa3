/* Each tuned path beside the scalar reference, in CPU time, and the worst step back. */
#include "bench/bench-report.h"
#include "files/wg-file.h"
#include "sim/wg-fire.h"
#include "support/test-sim.h"
#include "support/test-support.h"
#include "unreal/textures/wg-unreal-timeline.h"

#define SIDE 256
#define MOST_PATHS 4
#define AVX2_PATH 2
/* This is for a Wet, on the widest path and with AVX2 alone. */
#define WATER_GOAL 8

typedef struct
{
  double best[MOST_PATHS]; /* for one step */
  double gain;             /* of the path that the program takes */
} Timing;

/* The paths take turns, and each keeps its best round, so that a busy machine is fair to all. */
static Timing
time_paths (WgTimeline *timeline, gboolean filter_only)
{
  const int rounds = 15, steps = 30;
  Timing timing = { 0 };

  test_seek (timeline, 300);
  for (int round = 0; round < rounds; round++)
    for (guint path = 0; path < MOST_PATHS && wg_kernels_get (path) != NULL; path++)
      {
        g_autoptr (WgSimState) state = wg_sim_state_copy (wg_timeline_get_state (timeline));
        double start = bench_read_clock (CLOCK_THREAD_CPUTIME_ID);

        for (int i = 0; i < steps; i++)
          if (filter_only)
            wg_fire_filter (state->textures[0], wg_kernels_get (path));
          else
            wg_sim_state_step (state, wg_kernels_get (path), NULL);

        double each = (bench_read_clock (CLOCK_THREAD_CPUTIME_ID) - start) / steps;
        timing.best[path] = round == 0 ? each : fmin (timing.best[path], each);
        timing.gain = timing.best[0] / timing.best[path];
      }
  return timing;
}

static void
print_headings (void)
{
  g_autoptr (GString) rule = g_string_new ("|---|---|---|");

  g_print ("| one step of | build |");
  for (guint path = 0; path < MOST_PATHS && wg_kernels_get (path) != NULL; path++)
    {
      g_print (" `%s` |", wg_kernels_get (path)->name);
      g_string_append (rule, "---|");
    }
  g_print (" target |\n%s\n", rule->str);
}

static void
print_paths (const char *title, WgEngine engine, const Timing *timing, gboolean is_wet)
{
  gboolean is_met =
      timing->gain >= WATER_GOAL && (wg_kernels_get (AVX2_PATH) == NULL ||
                                     timing->best[0] / timing->best[AVX2_PATH] >= WATER_GOAL);

  g_print ("| %s | `%s` | %s |", title, wg_engine_get_name (engine),
           bench_format (timing->best[0], BENCH_MILLISECONDS));
  for (guint path = 1; path < MOST_PATHS && wg_kernels_get (path) != NULL; path++)
    g_print (" %.1f× |", timing->best[0] / timing->best[path]);
  g_print (" %s |\n", is_wet ? bench_judge (G_STRINGIFY (WATER_GOAL) "×", is_met) : "");
}

static void
compare_paths (const char *title, WgSimSpec *spec, WgEngine engine, gboolean filter_only)
{
  g_autoptr (WgTimeline) timeline = wg_timeline_new (&spec, 1, 1, engine, NULL);
  Timing timing = time_paths (timeline, filter_only);

  print_paths (title, engine, &timing, spec->kind == WG_SIM_WET);
}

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

      if (timeline == NULL || wg_sim_count_pixels (wg_timeline_get_state (timeline)->textures[0]) !=
                                  (gsize) SIDE * SIDE)
        continue;
      /* Many of the real sources are in packages that are not at hand. */
      wg_timeline_edit (timeline, &(WgSimEdit){ WG_EDIT_SOURCE });
      Timing timing = time_paths (timeline, FALSE);
      g_array_append_val (timings, timing);
    }
}

static void
compare_real_water (WgEngine engine)
{
  const char *folder = test_shared ("corpus/ut99/Textures");
  g_autoptr (GPtrArray) files = folder != NULL ? wg_file_list (folder, NULL) : NULL;
  g_autoptr (WgGame) game = wg_game_new (NULL);
  g_autoptr (GArray) timings = g_array_new (FALSE, FALSE, sizeof (Timing));

  wg_game_set_engine (game, engine);
  for (guint i = 0; files != NULL && i < files->len; i++)
    {
      g_autofree char *path =
          g_build_filename (folder, ((WgFolderEntry *) files->pdata[i])->name, NULL);

      time_package (game, wg_game_get_package (game, path, NULL), timings);
    }
  if (timings->len == 0)
    return;
  g_array_sort (timings, compare_gains);
  print_paths (bench_text ("Wet: the median of %u from Unreal Tournament", timings->len), engine,
               &g_array_index (timings, Timing, timings->len / 2), TRUE);
  print_paths ("Wet: the one of those that gains least", engine,
               &g_array_index (timings, Timing, 0), TRUE);
}

static void
time_stepping_back (const char *title, WgSimSpec *spec)
{
  const guint last = 100000;
  g_autoptr (WgTimeline) timeline = test_timeline (spec);
  double start = bench_read_clock (CLOCK_THREAD_CPUTIME_ID), worst = 0;

  test_seek (timeline, last);
  bench_report (bench_text ("%s: to step 100,000", title),
                bench_read_clock (CLOCK_THREAD_CPUTIME_ID) - start);
  bench_report ("its checkpoints", wg_timeline_count_checkpoint_bytes (timeline),
                .unit = BENCH_BYTES);
  for (guint from = last; from > 1000; from /= 3)
    {
      test_seek (timeline, from);
      for (guint step = from - 1; step > from - 600; step--)
        {
          start = bench_read_clock (CLOCK_THREAD_CPUTIME_ID);
          test_seek (timeline, step);
          wg_sim_frame_unref (wg_timeline_dup_frame (timeline));
          worst = fmax (worst, bench_read_clock (CLOCK_THREAD_CPUTIME_ID) - start);
        }
    }
  bench_report ("its slowest step back", worst, .most = 1000.0 / 60);
}

static void
bench_sim (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);
  g_autoptr (WgSimSpec) wet = test_random_spec (rand, WG_SIM_WET, SIDE, SIDE, 32);
  g_autoptr (WgSimSpec) storm = test_random_spec (rand, WG_SIM_WET, SIDE, SIDE, 256);
  g_autoptr (WgSimSpec) wave = test_random_spec (rand, WG_SIM_WAVE, SIDE, SIDE, 32);
  g_autoptr (WgSimSpec) fire = test_random_spec (rand, WG_SIM_FIRE, SIDE, SIDE, 256);

  wg_sim_spec_set (wet, WG_SIM_WAVE_AMP, 128);
  wg_sim_spec_set (storm, WG_SIM_WAVE_AMP, 255);
  print_headings ();
  for (WgEngine engine = WG_ENGINE_UT436; engine <= WG_ENGINE_UT469; engine++)
    compare_real_water (engine);
  for (WgEngine engine = 0; engine < WG_N_ENGINES; engine++)
    compare_paths ("Wet: 32 random drops, lines among them", wet, engine, FALSE);
  for (WgEngine engine = 0; engine < WG_N_ENGINES; engine++)
    compare_paths ("Wet: 256 random drops, `WaveAmp` 255", storm, engine, FALSE);
  compare_paths ("Wave: 32 random drops", wave, WG_ENGINE_UT436, FALSE);
  compare_paths ("Fire: the filter alone", fire, WG_ENGINE_UT436, TRUE);
  compare_paths ("Fire: 1,024 sparks", fire, WG_ENGINE_UT436, FALSE);
  for (int rising = TRUE; rising >= FALSE; rising--)
    {
      g_autoptr (WgSimSpec) in_place = test_random_spec (rand, WG_SIM_FIRE, SIDE, SIDE, 256);

      wg_sim_spec_set (in_place, WG_SIM_RISING, rising);
      compare_paths (rising ? "Fire: the filter in place, rising"
                            : "Fire: the filter in place, not rising",
                     in_place, WG_ENGINE_UT469, TRUE);
    }
  time_stepping_back ("Wet with 32 drops", wet);
  time_stepping_back ("Fire with 1,024 sparks", fire);
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/sim", bench_sim);
  return g_test_run ();
}
