/* Loading and drawing levels at 1280 × 800, looking four ways from the first player start. */
#include "bench/bench-report.h"
#include "bsp/level/wg-map-level.h"
#include "core/level/wg-level-view.h"
#include "files/wg-file.h"
#include "model/wg-pick.h"
#include "render/gl/wg-gl-cache.h"
#include "render/gl/wg-gl-offscreen.h"
#include "sample/wg-world-builder.h"
#include "support/test-files.h"
#include "support/test-support.h"
#include "unreal/levels/wg-unreal-level-load.h"
#include "unreal/meshes/wg-mesh-view.h"
#include "unreal/wg-games.h"

#include <sys/resource.h>

#define DIRECTIONS 4
#define ROUNDS 3

static double
lap (gint64 *since)
{
  gint64 before = *since;

  *since = g_get_monotonic_time ();
  return (*since - before) / 1000.0;
}

static GPtrArray *
find_mips (const WgModel *model)
{
  guint i = 0;

  while (g_array_index (model->materials, WgMaterial, i).base.mips == NULL)
    i++;
  return g_array_index (model->materials, WgMaterial, i).base.mips;
}

/* The first passes of every batch, in one texture and with nothing else. */
static void
make_plain (WgWorld *world, GPtrArray *mips)
{
  g_autoptr (GArray) passes = g_array_new (FALSE, FALSE, sizeof (WgPass));
  g_array_append_vals (passes, world->passes->data, world->passes->len);
  g_array_set_size (world->passes, 0);
  for (guint i = 0; i < passes->len; i++)
    {
      const WgPass *pass = &g_array_index (passes, WgPass, i);

      WgPassFlags sides = pass->style.flags & (WG_PASS_FRONTS | WG_PASS_BACKS);

      if (!(pass->style.flags & (WG_PASS_LAYER_UV | WG_PASS_LIGHT_ALONE)))
        wg_world_add_pass (world,
                           &(WgPassStyle){ mips->pdata[0], mips, .colour = WG_RGB (255, 255, 255),
                                           .flags = WG_PASS_WRITES_DEPTH | sides,
                                           .mapping = { 1 / 256.0F, 1 / 256.0F } },
                           pass->range, world->area);
    }
}

/* The least of a few rounds, with composing and reading back. */
static double
time_frame (
    WgGlOffscreen *gl, const WgLevelViewSettings *view, int reduction, gboolean plain, guint *calls)
{
  WgTheme theme = wg_theme_get (TRUE, 1);
  double least = INFINITY;

  for (int round = 0; round <= ROUNDS; round++)
    {
      g_autoptr (WgCanvas) canvas = wg_canvas_new (1280, 800, &theme, &(WgZoom){ 0 });
      gint64 since = g_get_monotonic_time ();

      canvas->reduction = reduction;
      wg_level_view.compose (canvas, view, NULL);
      WgWorld *world = g_array_index (canvas->drawing->shapes, WgShape, 0).world;
      if (plain)
        {
          make_plain (world, find_mips (view->frame));
          lap (&since);
        }
      wg_image_unref (wg_gl_offscreen_draw (gl, canvas->drawing, NULL));
      least = fmin (least, lap (&since));
      *calls = world->passes->len;
    }
  return least;
}

static void
report_frames (WgGlOffscreen *gl, WgLevel *level, WgModel *frame, const char *name)
{
  BenchRow worst = { .ours = 0, .baseline = 1 };
  double moving = 0;
  guint first_uploads = 0;
  for (int i = 0; i < DIRECTIONS; i++)
    {
      WgLevelViewSettings view = wg_level_view_make_settings (level, frame);
      guint calls, others;

      view.home.yaw += i * G_PI_2;
      double full = time_frame (gl, &view, 1, FALSE, &calls),
             plain = time_frame (gl, &view, 1, TRUE, &others);
      if (full / plain > worst.ours / worst.baseline)
        worst = (BenchRow){ bench_text ("%s: the worst frame, in %u draw calls", name, calls), full,
                            plain, .most_cost = 3 };
      moving = fmax (moving, time_frame (gl, &view, 3, FALSE, &others));
      if (i == 0)
        first_uploads = wg_gl_cache_count_uploads ();
    }
  bench_report_row (&worst);
  bench_report ("the longest while moving, at a third of the resolution", moving);
  bench_report ("uploads after the first direction", wg_gl_cache_count_uploads () - first_uploads,
                .unit = BENCH_COUNT);
}

static void
bench (void)
{
  const char *path = test_shared ("corpus/ut99/Maps/CTF-Coret.unr");
  g_autoptr (WgGlOffscreen) gl = wg_gl_offscreen_new (NULL);
  g_autoptr (WgContext) context = wg_context_new (NULL);
  gint64 since = g_get_monotonic_time ();

  if (path == NULL || gl == NULL)
    return;

  WgGame *game = wg_games_get_for_file (context, path);
  g_autoptr (WgLevel) level =
      wg_unreal_level_load (game, wg_game_get_package (game, path, NULL), NULL, NULL, NULL);
  g_autoptr (WgModel) frame = wg_level_make_frame (level, 0, NULL);
  bench_report ("CTF-Coret: to geometry, with every texture decoded", lap (&since));
  wg_level_build_light (level, NULL, NULL);
  bench_report ("then to lightmaps", lap (&since));

  report_frames (gl, level, frame, "CTF-Coret");
}

static WgLevel *
load_map (const char *path)
{
  g_autoptr (WgContext) context = wg_context_new (NULL);
  g_autoptr (WgSource) source = wg_file_open (path, NULL);
  g_autoptr (WgBsp) bsp = wg_bsp_load (source, NULL, NULL, NULL);
  WgLevel *level = wg_map_level_load (bsp, context, NULL, NULL, NULL);

  wg_level_build_light (level, NULL, NULL);
  wg_model_prepare_picking (wg_level_get_model (level));
  return level;
}

static void
bench_map (void)
{
  const char *path = test_shared ("corpus/worlds/quake3/baseoa/pak0.pk3/maps/dm6ish.bsp");
  g_autoptr (WgGlOffscreen) gl = wg_gl_offscreen_new (NULL);
  double since = bench_read_clock (CLOCK_PROCESS_CPUTIME_ID);

  if (path == NULL || gl == NULL)
    return;

  g_autoptr (WgLevel) level = load_map (path);
  bench_report ("dm6ish: loading it with its textures and light, in CPU time",
                bench_read_clock (CLOCK_PROCESS_CPUTIME_ID) - since);
  report_frames (gl, level, wg_level_get_model (level), "dm6ish");
}

static double
get_height (double x, double y)
{
  return fabs (fmod (x, 640) - 320) + fabs (fmod (y, 460) - 230);
}

static WgColour
light_evenly (WgVector point, WgVector normal)
{
  return WG_RGB (200, 200, 200);
}

/* It is an Apex map of rolling ground, with 500,000 triangles for each `factor`. */
static void
write_ground (gconstpointer data, int factor)
{
  g_autoptr (GArray) faces = g_array_new (FALSE, FALSE, sizeof (WgFacePlan));
  g_auto (WgBspPlan) plan = { "rBSP", 51 };

  for (int i = 0; i < 100 * factor; i++)
    {
      double x = 1000 * (i % 25), y = 1000 * floor (i / 25.0);
      WgFacePlan face = { { { x, y + 1000 }, { x + 1000, y + 1000 }, { x, y } }, .cells = 50 };

      g_array_append_val (faces, face);
    }
  wg_world_build (&plan, &(WgWorldPlan){ (WgFacePlan *) faces->data, faces->len,
                                         &(WgMaterialPlan){ "ground", 64, 64 }, 1, "", 1,
                                         light_evenly, get_height, 1024 });
  test_take ("in/ground.bsp", wg_bsp_build (&plan));
}

static WgLevel *
load_ground (int factor, double *milliseconds)
{
  bench_write_input (write_ground, NULL, factor);

  double since = bench_read_clock (CLOCK_PROCESS_CPUTIME_ID);
  WgLevel *level = load_map (test_path ("in/ground.bsp"));
  *milliseconds = bench_read_clock (CLOCK_PROCESS_CPUTIME_ID) - since;
  g_assert_cmpuint (wg_map_level_get_world (level)->geometry->totals.n_triangles, ==,
                    500000ULL * factor);
  return level;
}

static void
bench_large (void)
{
  double small, large;
  WgHit hit;

  g_object_unref (load_ground (1, &small));

  g_autoptr (WgLevel) level = load_ground (10, &large);
  gint64 since = g_get_monotonic_time ();
  bench_report ("loading a made-up map of 5 million triangles, beside a tenth of it, in CPU time",
                large, small, .most_cost = 15);
  for (int i = 0; i < 1000; i++)
    g_assert_true (wg_model_pick (wg_level_get_model (level),
                                  &(WgRay){ { 50, 50, 2000 }, { 60 + i, 1060 - i, -120 } }, &hit));
  bench_report ("1,000 picks in it", lap (&since));
  bench_report ("the peak memory of all that", bench_read_peak_memory (RUSAGE_SELF),
                .unit = BENCH_BYTES);
}

/* No real map at hand has its meshes, so the sample's level is measured too. */
static void
compare_scenery (WgGlOffscreen *gl, const char *path)
{
  g_autoptr (WgContext) context = wg_context_new (NULL);
  WgGame *game = wg_games_get_for_file (context, path);
  g_autoptr (WgLevel) level =
      wg_unreal_level_load (game, wg_game_get_package (game, path, NULL), NULL, NULL, NULL);
  g_autoptr (WgModel) frame = wg_level_make_frame (level, 0, NULL);
  BenchRow worst = { .ours = 0, .baseline = 1 };

  wg_level_build_light (level, NULL, NULL);
  for (int i = 0; i < DIRECTIONS; i++)
    {
      WgLevelViewSettings view = wg_level_view_make_settings (level, frame);
      double times[2] = { INFINITY, INFINITY };
      guint calls;

      view.home.yaw += i * G_PI_2;
      for (int round = 0; round < 2 * ROUNDS; round++)
        {
          view.layers = round % 2 ? G_MAXUINT : 0;

          double since = bench_read_clock (CLOCK_PROCESS_CPUTIME_ID);
          time_frame (gl, &view, 1, FALSE, &calls);
          times[round % 2] =
              fmin (times[round % 2],
                    (bench_read_clock (CLOCK_PROCESS_CPUTIME_ID) - since) / (ROUNDS + 1));
        }
      if (times[1] / times[0] > worst.ours / worst.baseline)
        worst = (BenchRow){ bench_text ("%s with everything on, in processor time",
                                        strrchr (path, '/') + 1),
                            times[1], times[0], .most_cost = 1.5 };
    }
  bench_report_row (&worst);
}

static void
bench_scenery (void)
{
  static const char *const maps[] = { "corpus/ut99/Maps/CTF-Coret.unr",
                                      "corpus/ut99/Maps/DM-HyperBlast.unr",
                                      "corpus/ut99/Maps/EOL_Statues.unr",
                                      "corpus/ue1-objects/ut99/Maps/Stage.unr" };
  g_autoptr (WgGlOffscreen) gl = wg_gl_offscreen_new (NULL);

  if (gl == NULL)
    return;
  compare_scenery (gl, test_sample ("Maps/Baths.unr"));
  for (gsize i = 0; i < G_N_ELEMENTS (maps) && test_shared (maps[i]) != NULL; i++)
    compare_scenery (gl, test_shared (maps[i]));
}

static void
bench_mesh (void)
{
  g_autoptr (WgGlOffscreen) gl = wg_gl_offscreen_new (NULL);
  g_autoptr (WgGame) game = wg_game_new (NULL);
  WgUePackage *package = wg_game_get_package (game, test_sample ("System/Pond.u"), NULL);
  WgMeshSource source = { game, { package, wg_ue_package_find (package, "CarpMesh", NULL, 0) } };
  g_autoptr (WgTexturedMesh) mesh = wg_textured_mesh_load (&source, NULL, NULL, NULL, NULL);
  WgMeshViewSettings view = wg_mesh_view_make_settings (mesh);
  WgTheme theme = wg_theme_get (TRUE, 1);
  guint first_uploads = 0;

  if (gl == NULL)
    return;
  wg_mesh_view_set_sequence (&view, 0);
  for (int i = 0; i <= 100; i++)
    {
      g_autoptr (WgCanvas) canvas = wg_canvas_new (640, 400, &theme, &(WgZoom){ 0 });

      view.phase = i / 100.0;
      wg_mesh_view.compose (canvas, &view, NULL);
      wg_image_unref (wg_gl_offscreen_draw (gl, canvas->drawing, NULL));
      if (i == 0)
        first_uploads = wg_gl_cache_count_image_uploads ();
    }
  bench_report ("textures uploaded in 100 further frames of an animating mesh",
                wg_gl_cache_count_image_uploads () - first_uploads, .unit = BENCH_COUNT);
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/bench/level", bench);
  g_test_add_func ("/bench/map", bench_map);
  g_test_add_func ("/bench/large", bench_large);
  g_test_add_func ("/bench/scenery", bench_scenery);
  g_test_add_func ("/bench/mesh", bench_mesh);
  return g_test_run ();
}
