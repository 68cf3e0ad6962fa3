/* A frame of a scene with every shape, on both exact paths and through GL's ordinary rasteriser. */
#include "bench/bench-report.h"
#include "render/cpu/wg-cpu.h"
#include "render/gl/wg-gl-offscreen.h"
#include "render/wg-world-paint.h"
#include "scenes/view/wg-scene-model.h"
#include "scenes/view/wg-scene-view.h"
#include "support/test-support.h"

#define WIDTH 640
#define HEIGHT 480
#define ROUNDS 40
#define BALL_BANDS 16

/* The ordinary rasteriser has no sphere, so it gets a tessellated one. */
static WgMesh *
make_ball (void)
{
  WgMesh *mesh = wg_mesh_new (WG_VERTEX_UV);

  for (int i = 0; i < 2 * BALL_BANDS * BALL_BANDS; i++)
    {
      WgVertex corners[4];

      for (int j = 0; j < 4; j++)
        {
          int column = i % (2 * BALL_BANDS) + (j == 1 || j == 2),
              row = i / (2 * BALL_BANDS) + (j >= 2);
          double u = column / (2.0 * BALL_BANDS), v = (double) row / BALL_BANDS,
                 around = (u - 0.5) * 2 * G_PI;

          corners[j] = (WgVertex){ { cos (around) * sin (v * G_PI), cos (v * G_PI),
                                     sin (around) * sin (v * G_PI) },
                                   { u, v } };
        }
      wg_mesh_add_polygon (mesh, corners, 4, WG_ANTICLOCKWISE, 0);
    }
  return mesh;
}

static void
add_ordinary (WgDrawing *drawing, const WgScene *scene, const WgProjection *projection)
{
  g_autoptr (WgModel) model = wg_model_new (WG_AXES_Y_UP);
  g_autoptr (WgMesh) ball = make_ball ();

  for (guint i = 0; i < scene->n_drawn; i++)
    {
      const WgNovaObject *object = scene->world->objects->pdata[i];
      WgPart part;

      if (wg_scene_get_face_texture (scene, object, 0) == NULL ||
          !wg_scene_get_part (scene, object, &part))
        continue;
      part.mesh = part.mesh ?: ball;
      wg_scene_add_part (model, scene, object, &part, FALSE, WG_BLEND_REPLACE);
    }

  WgWorld *world = wg_world_new ((WgRect){ 0, 0, WIDTH, HEIGHT }, projection, model, 1, 0);
  wg_world_paint (world, &(WgDrawStyle){ WG_DRAW_UNLIT });
  wg_drawing_add_world (drawing, world);
}

static double
count_drawn (WgImage *image)
{
  g_autoptr (WgImage) owned = image;
  double count = 0;

  for (gsize i = 0; i < wg_image_count_texels (image); i++)
    count += (image->colours[i] & ~WG_OPAQUE) != 0;
  return count;
}

static void
bench_frame (void)
{
  enum
  {
    ORDINARY,
    ON_CPU,
    ON_GL,
    N_PATHS
  };
  const char *path = test_shared ("corpus/scenes/worlds/shapes-bilinear.json");

  if (path == NULL)
    return;

  g_autoptr (WgGlOffscreen) gl = wg_gl_offscreen_new (NULL);
  g_autoptr (WgSource) source = wg_source_open (path, NULL);
  g_autoptr (WgScene) scene = wg_scene_open (source, NULL, NULL, NULL);
  g_autoptr (WgDrawing) ordinary = wg_drawing_new (WIDTH, HEIGHT, 0);
  WgTheme theme = wg_theme_get (FALSE, 1);
  WgSceneViewSettings view = { scene, .camera = scene->n_drawn, WG_NO_OBJECT, WG_SHADING_SURFACE };
  double least[N_PATHS] = { INFINITY, INFINITY, INFINITY }, drawn[N_PATHS];

  g_assert_nonnull (gl);
  g_assert_cmpstr (wg_nova_world_find (scene->world, view.camera)->label, ==, "view");
  /* The paths take turns, so that a busy moment hurts them alike. */
  for (int i = 0; i < N_PATHS * ROUNDS; i++)
    {
      int which = N_PATHS - 1 - i % N_PATHS;
      g_autoptr (WgCanvas) canvas = wg_canvas_new (WIDTH, HEIGHT, &theme, &(WgZoom){ 0 });
      double start = bench_read_clock (CLOCK_MONOTONIC);

      if (which != ORDINARY)
        wg_scene_view.compose (canvas, &view, NULL);

      WgImage *image =
          which == ON_CPU
              ? wg_cpu_draw (canvas->drawing)
              : wg_gl_offscreen_draw (gl, which == ON_GL ? canvas->drawing : ordinary, NULL);
      least[which] = fmin (least[which], bench_read_clock (CLOCK_MONOTONIC) - start);
      drawn[which] = count_drawn (image);
      if (i == 0)
        add_ordinary (ordinary, scene,
                      &g_array_index (canvas->drawing->shapes, WgShape, 0).facets->projection);
    }
  g_assert_cmpfloat_with_epsilon (drawn[ORDINARY] / drawn[ON_GL], 1, 0.02);
  bench_report ("a frame on the CPU back end", least[ON_CPU], least[ORDINARY], .most_cost = 3);
  bench_report ("a frame on the exact GL path", least[ON_GL], least[ORDINARY], .most_cost = 10);
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/bench/scene", bench_frame);
  return g_test_run ();
}
