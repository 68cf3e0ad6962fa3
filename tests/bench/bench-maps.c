/* Listing a map beside doing nothing, and the heavier work on maps, as whole runs of the program.
 */
#include "bench/bench-report.h"
#include "bsp/water/wg-water-load.h"
#include "bsp/water/wg-water-views.h"
#include "render/cpu/wg-cpu.h"
#include "render/gl/wg-gl-offscreen.h"
#include "support/test-cli.h"
#include "support/test-maps.h"

#include <stdio.h>
#include <sys/resource.h>

#define ROUNDS 25

/* The commands take turns, and each keeps its best round, so that a busy machine is fair to all. */
static void
time_commands (const char *const *const *commands, guint count, int rounds, double *best)
{
  for (int round = 0; round < rounds; round++)
    for (guint i = 0; i < count; i++)
      {
        g_test_timer_start ();
        test_expect (0, test_run_with (NULL, commands[i]));
        double milliseconds = 1e3 * g_test_timer_elapsed ();
        best[i] = round == 0 ? milliseconds : MIN (best[i], milliseconds);
      }
}

static void
bench_corpus (void)
{
  const char *lobby = test_shared ("corpus/bsp/apex/mp_lobby.bsp"),
             *storm = test_shared ("corpus/bsp/synthetic/synthetic_storm_point.bsp");
  double best[4];

  if (lobby == NULL)
    return;
  time_commands (
      (const char *const *[]){ (const char *[]){ "--version", NULL },
                               (const char *[]){ "list", lobby, NULL },
                               (const char *[]){ "export", storm, "WATER_BODIES", "--as", "obj",
                                                 "-o", test_path ("a.obj"), NULL },
                               (const char *[]){ "surfaces", lobby, NULL } },
      4, ROUNDS, best);
  bench_report ("`list` of the Apex lobby, 57 lumps in separate files", best[1], best[0],
                .most_cost = 2);
  bench_report ("`surfaces` of it, 54,552 triangles", best[3], best[0], .most_cost = 5);
  bench_report ("`export --as obj` of Storm Point, with materials and wave sheet", best[2]);
}

static void
bench_large_lump (void)
{
  g_autoptr (GBytes) nothing = test_pack ("h", 0);
  const char *map = test_take (
      "big.bsp", wg_bsp_build (&(WgBspPlan){ "rBSP", 51, .separate = TRUE, .lumps[79] = nothing }));
  double best[2];

  /* A sparse file keeps the lump out of this process, whose memory a child starts with. */
  test_write_zeros ("big.bsp.004f.bsp_lump", 32 << 20);
  time_commands (
      (const char *const *[]){ (const char *[]){ "records", map, "79", "--first", "-1", NULL },
                               (const char *[]){ "records", map, "79", "--ranges", NULL } },
      2, 5, best);
  bench_report ("`records`, the last of 16.7 million rows", best[0]);
  bench_report ("`records --ranges` over those rows", best[1]);
  bench_report ("its peak memory", bench_read_peak_memory (RUSAGE_CHILDREN), .unit = BENCH_BYTES);
}

/* Writes a map whose lump 79 is 32 MiB of random indices, a little at a time, since a child starts
 * with this process's memory. In the second map, each 128 KiB starts with one index more. */
static const char *
write_random_indices (const char *name, gboolean is_second)
{
  g_autoptr (GBytes) nothing = test_pack ("h", 0);
  g_autofree char *lump = g_strconcat (test_path (name), ".004f.bsp_lump", NULL);
  const char *map = test_take (
      name, wg_bsp_build (&(WgBspPlan){ "rBSP", 51, .separate = TRUE, .lumps[79] = nothing }));
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);
  FILE *file = fopen (lump, "wbe");

  g_assert_nonnull (file);
  for (int i = 0; i < 8 << 20; i++)
    {
      if (is_second && i % 32768 == 0)
        g_assert_cmpuint (fwrite (&(guint16){ 7 }, 2, 1, file), ==, 1);
      g_assert_cmpuint (fwrite (&(guint32){ g_rand_int (rand) }, 4, 1, file), ==, 1);
    }
  g_assert_no_errno (fclose (file));
  return map;
}

/* The peak is that of all runs so far, so they come in the order of their need. */
static void
bench_queries (void)
{
  const char *map = write_random_indices ("a.bsp", FALSE),
             *next = write_random_indices ("b.bsp", TRUE);
  const struct
  {
    const char *work;
    const char *command[8];
    int status;
  } runs[] = {
    { "`records --where` over as many random rows",
      { "records", map, "79", "--where=vertex_of_sort > 60000", "--count=9" } },
    { "`records --sort` of them", { "records", map, "79", "--sort=-vertex_of_sort", "--count=9" } },
    { "`diff` of them, with 256 rows put in", { "diff", map, next }, 1 },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (runs); i++)
    {
      double start = bench_read_children_clock ();

      test_expect (runs[i].status, test_run_with (NULL, runs[i].command));
      bench_report (runs[i].work, bench_read_children_clock () - start);
      bench_report ("its peak memory", bench_read_peak_memory (RUSAGE_CHILDREN),
                    .unit = BENCH_BYTES);
    }
}

/* The view's own work for a frame, and then each back end's. */
static void
bench_frames (void)
{
  const char *storm = test_shared ("corpus/bsp/synthetic/synthetic_storm_point.bsp");

  if (storm == NULL)
    return;

  g_autoptr (WgSource) source = wg_source_open (storm, NULL);
  g_autoptr (WgBsp) bsp = wg_bsp_load (source, NULL, NULL, NULL);
  g_autoptr (WgWaterMap) water = wg_water_map_load (bsp, NULL, NULL);
  g_autoptr (WgGlOffscreen) gl = wg_gl_offscreen_new (NULL);
  WgTheme theme = wg_theme_get (FALSE, 1);
  for (int heavy = FALSE; gl != NULL && heavy <= TRUE; heavy++)
    {
      WgWaterViewSettings scene = { water,
                                    { heavy ? WG_COLOUR_BY_WAVES : WG_COLOUR_BY_BODY, heavy,
                                      .origins = TRUE, .wireframe = heavy },
                                    { -1, -1 } };
      double best[] = { G_MAXDOUBLE, G_MAXDOUBLE, G_MAXDOUBLE };

      for (int round = 0; round < ROUNDS; round++)
        {
          g_autoptr (WgCanvas) canvas = wg_canvas_new (1280, 800, &theme, &(WgZoom){ 0 });

          for (int stage = 0; stage < 3; stage++)
            {
              g_test_timer_start ();
              if (stage == 0)
                wg_tile_map_view.compose (canvas, &scene, &WG_VIEW_SETTINGS_DEFAULT);
              else
                wg_image_unref (stage == 1 ? wg_cpu_draw (canvas->drawing)
                                           : wg_gl_offscreen_draw (gl, canvas->drawing, NULL));
              best[stage] = fmin (best[stage], 1e3 * g_test_timer_elapsed ());
            }
        }
      bench_report (heavy ? "composing it in 3D, with waves and wireframe"
                          : "composing Storm Point's tile map from above",
                    best[0]);
      bench_report ("drawing that on the CPU", best[1]);
      bench_report ("drawing that with GL", best[2]);
    }
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/large-lump", bench_large_lump);
  g_test_add_func ("/queries", bench_queries);
  g_test_add_func ("/corpus", bench_corpus);
  g_test_add_func ("/frames", bench_frames);
  return g_test_run ();
}
