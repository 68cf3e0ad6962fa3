/* Loading and drawing CTF-Coret at 1280 × 800, looking four ways from its first player start. */
#include "bench/bench-report.h"
#include "core/level/wg-level-view.h"
#include "model/wg-pick.h"
#include "render/gl/wg-gl-cache.h"
#include "render/gl/wg-gl-offscreen.h"
#include "support/test-support.h"
#include "unreal/levels/wg-unreal-level.h"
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
          make_plain (world, ((const WgAnimationFrame *) view->frame->data)->mips->pdata[0]);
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
  g_autoptr (WgLevel) level =
      wg_unreal_level_load (game, wg_game_get_package (game, path, NULL), NULL, NULL, NULL);
  g_autoptr (WgModel) frame = wg_level_make_frame (level, 0, NULL);
  bench_report ("to geometry, with every texture decoded", lap (&since));
  wg_level_build_light (level, NULL, NULL);
  bench_report ("then to lightmaps", lap (&since));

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
        worst = (BenchRow){ bench_text ("the worst frame, in %u draw calls", calls), full, plain,
                            .most_cost = 3 };
      moving = fmax (moving, time_frame (gl, &view, 3, FALSE, &others));
      if (i == 0)
        first_uploads = wg_gl_cache_count_uploads ();
    }
  bench_report_row (&worst);
  bench_report ("the longest while moving, at a third of the resolution", moving);
  bench_report ("uploads after the first direction", wg_gl_cache_count_uploads () - first_uploads,
                .unit = BENCH_COUNT);
}

/* Rolling ground, in lit and textured squares that share no vertices, as a map's faces do not. */
static WgModel *
make_ground (int side)
{
  g_autoptr (WgMesh) mesh = wg_mesh_new (WG_VERTEX_UV | WG_VERTEX_LIGHT_UV);
  WgModel *model = wg_model_new (WG_AXES_Z_UP);

  for (int face = 0; face < side * side; face++)
    {
      WgVertex corners[4];

      for (int i = 0; i < 4; i++)
        {
          int x = face % side + (i == 1 || i == 2), y = face / side + (i >= 2);

          corners[i] = (WgVertex){ { x, y, abs (x % 64 - 32) + abs (y % 46 - 23) }, { x, y } };
        }
      wg_mesh_add_polygon (mesh, corners, 4, WG_ANTICLOCKWISE, face);
    }
  wg_model_add_material (model, &(WgMaterial){ .colour = WG_RGB (90, 160, 70) });
  wg_model_add_part (model, &(WgPart){ .mesh = mesh, .transform = WG_IDENTITY });
  return model;
}

static void
bench_large (void)
{
  enum
  {
    SIDE = 1582,
    N_PICKS = 1000
  };
  gint64 since = g_get_monotonic_time ();
  g_autoptr (WgModel) model = make_ground (SIDE);
  WgHit hit;

  bench_report ("making a model of 5 million triangles", lap (&since));
  wg_model_prepare_picking (model);
  bench_report ("preparing it for picking", lap (&since));
  for (int i = 0; i < N_PICKS; i++)
    g_assert_true (
        wg_model_pick (model, &(WgRay){ { -50, -50, 120 }, { 60 + i, 1060 - i, -120 } }, &hit));
  bench_report ("1,000 picks in it", lap (&since));
  bench_report ("the peak memory of all that", bench_read_peak_memory (RUSAGE_SELF),
                .unit = BENCH_BYTES);
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/bench/level", bench);
  g_test_add_func ("/bench/large", bench_large);
  return g_test_run ();
}
