/* A frame of a scene with every shape, on both exact paths and through GL's ordinary rasteriser. */
#include "bench/bench-report.h"
#include "render/cpu/wg-cpu.h"
#include "render/gl/wg-gl-offscreen.h"
#include "scenes/view/wg-scene-view.h"
#include "support/test-support.h"

#define WIDTH 640
#define HEIGHT 480
#define ROUNDS 40
#define BALL_BANDS 16

static void
add_vertex (WgGeometry *geometry, const WgPlacing *placing, WgVector position, double u, double v)
{
  WgVector at = wg_placing_apply (placing, position);

  g_array_append_vals (geometry->vertices, &(WgWorldVertex){ { at.x, at.y, at.z }, { u, v } }, 1);
}

/* The ordinary rasteriser has no sphere, so it gets a tessellated one. */
static void
add_ball (WgGeometry *geometry, const WgPlacing *placing)
{
  static const int corners[][2] = { { 0, 0 }, { 1, 0 }, { 1, 1 }, { 0, 0 }, { 1, 1 }, { 0, 1 } };

  for (int i = 0; i < 2 * BALL_BANDS * BALL_BANDS * 6; i++)
    {
      int column = i / 6 % (2 * BALL_BANDS) + corners[i % 6][0],
          row = i / 6 / (2 * BALL_BANDS) + corners[i % 6][1];
      double u = column / (2.0 * BALL_BANDS), v = (double) row / BALL_BANDS,
             around = (u - 0.5) * 2 * G_PI;

      add_vertex (geometry, placing,
                  (WgVector){ cos (around) * sin (v * G_PI), cos (v * G_PI),
                              sin (around) * sin (v * G_PI) },
                  u, v);
    }
}

static void
add_ordinary (WgDrawing *drawing, const WgScene *scene, const WgLens *lens)
{
  WgGeometry *geometry = wg_geometry_new ();
  WgWorld *world =
      wg_world_new ((WgRect){ 0, 0, WIDTH, HEIGHT }, &lens->projection, geometry, 1, 0);

  for (guint i = 0; i < scene->n_drawn; i++)
    {
      const WgNovaObject *object = scene->world->objects->pdata[i];
      const WgAsset *texture = wg_scene_get_worn (scene, object, 0);
      const WgSolid *solid = wg_scene_get_solid (scene, object);
      WgPlacing placing = wg_scene_place (scene, object);
      guint first = geometry->vertices->len;

      if (texture == NULL)
        continue;
      if (solid == NULL)
        add_ball (geometry, &placing);
      for (guint j = 0; solid != NULL && j < 3 * solid->triangles->len; j++)
        {
          const WgSolidCorner *corner = &wg_solid_get_triangle (solid, j / 3)->corners[j % 3];

          add_vertex (geometry, &placing, wg_vector (corner->position), corner->uv[0],
                      corner->uv[1]);
        }

      g_autoptr (GPtrArray) mips = g_ptr_array_new ();
      g_ptr_array_add (mips, texture->image);
      wg_world_add_pass (
          world,
          &(WgPassStyle){ mips, .flags = WG_PASS_WRITES_DEPTH,
                          .mapping = { object->texture_scale, object->texture_scale } },
          first, geometry->vertices->len - first, world->area);
    }
  wg_geometry_unref (geometry);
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
  WgLens lens;
  WgShot shot = { scene, .camera = scene->n_drawn, WG_NO_OBJECT, WG_SHADING_SURFACE,
                  .lens = &lens };
  double least[N_PATHS] = { INFINITY, INFINITY, INFINITY }, drawn[N_PATHS];

  g_assert_nonnull (gl);
  g_assert_cmpstr (wg_nova_world_find (scene->world, shot.camera)->label, ==, "view");
  /* The paths take turns, so that a busy moment hurts them alike. */
  for (int i = 0; i < N_PATHS * ROUNDS; i++)
    {
      int which = N_PATHS - 1 - i % N_PATHS;
      g_autoptr (WgCanvas) canvas = wg_canvas_new (WIDTH, HEIGHT, &theme, &(WgZoom){ 0 });
      double start = bench_read_clock (CLOCK_MONOTONIC);

      if (which != ORDINARY)
        wg_scene_view.compose (canvas, &shot, NULL);

      WgImage *image =
          which == ON_CPU
              ? wg_cpu_draw (canvas->drawing)
              : wg_gl_offscreen_draw (gl, which == ON_GL ? canvas->drawing : ordinary, NULL);
      least[which] = fmin (least[which], bench_read_clock (CLOCK_MONOTONIC) - start);
      drawn[which] = count_drawn (image);
      if (i == 0)
        add_ordinary (ordinary, scene, &lens);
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
