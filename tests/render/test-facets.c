/* Both back ends share the set-up of triangles, so it is held against arithmetic done here in
 * doubles. */
#include "render/cpu/wg-cpu.h"
#include "support/test-support.h"

#include <math.h>

#define SIDE 96
#define BACKGROUND WG_RGB (1, 2, 3)

static const WgProjection flat = { { { 1 }, { 0, 1 }, { 0, 0, 1 }, { 0, 0, 0, 1 } } };

static WgImage *
draw (WgFacets *facets)
{
  g_autoptr (WgDrawing) drawing =
      wg_drawing_new (facets->area.width, facets->area.height, BACKGROUND);

  wg_drawing_add_facets (drawing, facets);
  return wg_cpu_draw (drawing);
}

/* A fan that overhangs the screen must cover each pixel exactly once, across a region's edge too.
 */
static void
test_watertight (void)
{
  enum
  {
    WIDTH = 2100,
    HEIGHT = 9,
    BLADES = 11
  };
  g_autofree int *hits = g_new0 (int, (gsize) WIDTH *HEIGHT);

  for (int i = 0; i < BLADES; i++)
    {
      WgFacets *facets = wg_facets_new ((WgRect){ 0, 0, WIDTH, HEIGHT }, &flat);
      WgFacetVertex corners[3] = { { { 2030.5F, 4.5F } } };

      for (int j = 0; j < 2; j++)
        corners[1 + j] =
            (WgFacetVertex){ { 2030.5 + 9000 * cos ((i + j) % BLADES * 2 * G_PI / BLADES),
                               4.5 + 40 * sin ((i + j) % BLADES * 2 * G_PI / BLADES) } };
      wg_facets_add_triangle (facets, corners);
      g_autoptr (WgImage) image = draw (facets);
      for (int j = 0; j < WIDTH * HEIGHT; j++)
        hits[j] += image->colours[j] != BACKGROUND;
    }
  for (int j = 0; j < WIDTH * HEIGHT; j++)
    g_assert_cmpint (hits[j], ==, 1);
}

/* A floor that runs from behind the eye into the distance, against the ray through each pixel. */
static void
test_perspective (void)
{
  WgEye eye = wg_camera_get_eye (&(WgCamera){ WG_AXES_Z_UP, { 0, 0, 1 }, G_PI_2 });
  WgProjection projection = wg_projection_look (&eye, 0.1, 100, SIDE / 2.0, 0, 50);
  WgFacets *facets = wg_facets_new ((WgRect){ 0, 0, SIDE, SIDE }, &projection);
  g_autoptr (WgImage) texture = wg_image_new_rgba (16, 16);
  int n_checked = 0;

  for (int i = 0; i < 256; i++)
    texture->colours[i] = WG_RGB (i % 16, i / 16, 9);
  wg_facets_set_paint (facets, &(WgPaint){ texture });
  wg_facets_add_triangle (facets, (WgFacetVertex[]){ { { -40, -5, 0 }, { -40, -5 }, ~0U },
                                                     { { 40, -5, 0 }, { 40, -5 }, ~0U },
                                                     { { 0, 30, 0 }, { 0, 30 }, ~0U } });
  g_autoptr (WgImage) image = draw (facets);
  for (int y = 8; y < SIDE; y++)
    for (int x = 0; x < SIDE; x++)
      {
        double v = 16 * 50 / (y + 0.5), u = (x + 0.5 - SIDE / 2.0) / 50 * v;

        if (fabs (u - rint (u)) < 0.01 || fabs (v - rint (v)) < 0.01)
          continue;
        g_assert_cmphex (wg_image_get_colour (image, x, y), ==,
                         WG_RGB ((int) floor (u) & 15, (int) v & 15, 9));
        n_checked++;
      }
  g_assert_cmpint (n_checked, >, SIDE * SIDE / 2);
}

static void
test_depth (void)
{
  WgFacets *facets = wg_facets_new ((WgRect){ 0, 0, SIDE, SIDE }, &flat);
  WgColour red = WG_RGB (200, 0, 0), green = WG_RGB (0, 200, 0), blue = WG_RGB (0, 0, 200);

  /* Red slopes away to the right, through green at x = 50. */
  wg_facets_add_triangle (facets, (WgFacetVertex[]){ { { 0, 0, 0 }, .colour = red },
                                                     { { 100, 0, 1 }, .colour = red },
                                                     { { 0, 200, 0 }, .colour = red } });
  wg_facets_add_triangle (facets, (WgFacetVertex[]){ { { 0, 0, 0.5F }, .colour = green },
                                                     { { 100, 0, 0.5F }, .colour = green },
                                                     { { 0, 200, 0.5F }, .colour = green } });
  wg_facets_add_line (facets, (float[]){ -500, 20.5F, 0.5F }, (float[]){ 500, 20.5F, 0.5F }, blue,
                      1, 0.01);

  g_autoptr (WgImage) image = draw (facets);
  g_assert_cmphex (wg_image_get_colour (image, 49, 5), ==, red);
  g_assert_cmphex (wg_image_get_colour (image, 50, 5), ==, green);
  g_assert_cmphex (wg_image_get_colour (image, 30, 20), ==, red);
  for (int y = 19; y <= 21; y++)
    g_assert_cmphex (wg_image_get_colour (image, 60, y), ==, y == 20 ? blue : green);
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/facets/watertight", test_watertight);
  g_test_add_func ("/facets/perspective", test_perspective);
  g_test_add_func ("/facets/depth", test_depth);
  return g_test_run ();
}
