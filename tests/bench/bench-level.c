/* Loading and drawing CTF-Coret at 1280 × 800, looking four ways from its first player start. */
#include "bench/bench-report.h"
#include "render/gl/wg-gl-offscreen.h"
#include "render/gl/wg-gl-surfaces.h"
#include "support/test-support.h"
#include "unreal/levels/wg-level-view.h"
#include "unreal/wg-games.h"

#define DIRECTIONS 4
#define ROUNDS 3

static double
lap (gint64 *since)
{
  gint64 before = *since;

  *since = g_get_monotonic_time ();
  return (*since - before) / 1000.0;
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

      if (pass->style.flags & (WG_PASS_PANNED | WG_PASS_WRITES_DEPTH))
        wg_world_add_pass (
            world,
            &(WgPassStyle){ mips,
                            .flags = WG_PASS_WRITES_DEPTH | (pass->style.flags & WG_PASS_TWO_SIDED),
                            .mapping = { 1 / 256.0F, 1 / 256.0F } },
            pass->first, pass->count, world->area);
    }
}

/* The least of a few rounds, with composing and reading back. */
static double
time_frame (WgGlOffscreen *gl, const WgLevelScene *scene, gboolean plain, guint *calls)
{
  WgTheme theme = wg_theme_get (TRUE, 1);
  double least = INFINITY;

  for (int round = 0; round <= ROUNDS; round++)
    {
      g_autoptr (WgCanvas) canvas = wg_canvas_new (1280, 800, &theme, &(WgZoom){ 0 });
      gint64 since = g_get_monotonic_time ();

      wg_level_view.compose (canvas, scene, NULL);
      WgWorld *world = g_array_index (canvas->drawing->shapes, WgShape, 0).world;
      if (plain)
        {
          make_plain (world, scene->moment->mips->pdata[0]);
          lap (&since);
        }
      wg_image_unref (wg_gl_offscreen_draw (gl, canvas->drawing, NULL));
      least = fmin (least, lap (&since));
      *calls = world->passes->len;
    }
  return least;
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
  g_autoptr (WgLevelMesh) mesh =
      wg_level_mesh_load (game, wg_game_get_package (game, path, NULL), NULL, NULL, NULL);
  g_autoptr (WgMoment) moment = wg_materials_make_moment (mesh->level->materials, 0, NULL);
  bench_report ("to geometry, with every texture decoded", lap (&since));
  g_autoptr (GPtrArray) atlases = wg_lightmaps_build (mesh->level, mesh->places, NULL, NULL);
  bench_report ("then to lightmaps", lap (&since));

  BenchRow worst = { .ours = 0, .baseline = 1 };
  double moving = 0;
  guint first_uploads = 0;
  for (int i = 0; i < DIRECTIONS; i++)
    {
      WgLevelScene scene = {
        mesh, moment, atlases, wg_level_view_get_start (mesh), WG_LEVEL_LIT, -1
      };
      guint calls, others;

      scene.pose.yaw += i * G_PI_2;
      double full = time_frame (gl, &scene, FALSE, &calls),
             plain = time_frame (gl, &scene, TRUE, &others);
      if (full / plain > worst.ours / worst.baseline)
        worst = (BenchRow){ bench_text ("the worst frame, in %u draw calls", calls), full, plain,
                            .most_cost = 3 };
      scene.reduction = 3;
      moving = fmax (moving, time_frame (gl, &scene, FALSE, &others));
      if (i == 0)
        first_uploads = wg_gl_surfaces_count_uploads ();
    }
  bench_report_row (&worst);
  bench_report ("the longest while moving, at a third of the resolution", moving);
  bench_report ("uploads after the first direction",
                wg_gl_surfaces_count_uploads () - first_uploads, .unit = BENCH_COUNT);
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/bench/level", bench);
  return g_test_run ();
}
