/* Triangles and lines by themselves, then the water views on the sample's island. */
#include "bsp/water/wg-water-load.h"
#include "bsp/water/wg-water-views.h"
#include "sample/gputest/wg-gputest.h"
#include "sample/wg-island.h"

typedef struct
{
  const char *name;
  const WgView *view;
  WgWaterOptions options;
  WgGputestViewpoint viewpoint;
} Case;

static const Case cases[] = {
  { "tile map", &wg_tile_map_view, { .origins = TRUE } },
  { "tile map, vertex colours and layers",
    &wg_tile_map_view,
    { WG_COLOUR_BY_VERTEX, FALSE, TRUE, TRUE, TRUE, TRUE, TRUE } },
  { "tile map, waves, close up",
    &wg_tile_map_view,
    { WG_COLOUR_BY_WAVES },
    { { 3.3, -0.35, 0.1 } } },
  { "tile map in 3D, heights",
    &wg_tile_map_view,
    { WG_COLOUR_BY_HEIGHT, TRUE, TRUE, .wireframe = TRUE } },
  { "tile map in 3D, waves",
    &wg_tile_map_view,
    { WG_COLOUR_BY_WAVES, TRUE },
    { { 0.7, 0.1, 0 }, 2.1, -0.4 } },
  { "wave sheet", &wg_wave_sheet_view, { .cells = TRUE, .cell_use = TRUE } },
};

static void
fill_at_random (GRand *random, WgFacetVertex *vertex)
{
  for (int i = 0; i < 3; i++)
    vertex->position[i] = g_rand_double_range (random, -4, 4);
  for (int i = 0; i < 2; i++)
    vertex->uv[i] = g_rand_double_range (random, -2, 2);
  vertex->colour = g_rand_int (random) | WG_RGB (128, 128, 128);
}

/* Triangles that cut through each other and through the near plane. */
static void
compare_heap (WgGputest *test, const char *name, int width, const WgPaint *paint)
{
  enum
  {
    HEIGHT = 211,
    N_TRIANGLES = 24
  };
  g_autoptr (WgDrawing) drawing = wg_drawing_new (width, HEIGHT, WG_RGB (0, 0, 0));
  g_autoptr (GRand) random = g_rand_new_with_seed (width);
  WgEye eye = wg_camera_get_eye (&(WgCamera){ WG_AXES_Z_UP, { 0, -3.5, 1 }, G_PI_2, -0.2 });
  WgProjection projection =
      wg_projection_look (&eye, 0.1, 20, width / 2.0, HEIGHT / 2.0, width / 3.0);
  WgFacets *facets = wg_facets_new ((WgRect){ 3, 2, width - 7, HEIGHT - 5 }, &projection);

  for (int i = 0; i < N_TRIANGLES; i++)
    {
      WgFacetVertex corners[3];

      for (int j = 0; j < 3; j++)
        fill_at_random (random, &corners[j]);
      wg_facets_set_paint (facets, paint);
      wg_facets_add_triangle (facets, corners);
      wg_facets_add_line (facets, corners[0].position, corners[1].position, corners[2].colour,
                          1 + i % 3, 1e-3);
    }
  wg_drawing_add_facets (drawing, facets);
  wg_gputest_compare (test, name, drawing, 0);
}

static void
run_triangles (WgGputest *test)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  g_autoptr (WgImage) colours = wg_image_new_rgba (37, 23),
                      indices = wg_image_new_indexed (37, 23, NULL);

  for (gsize i = 0; i < wg_image_count_texels (colours); i++)
    indices->indices[i] = colours->colours[i] = g_rand_int (random);
  compare_heap (test, "triangles and lines", 331, &(WgPaint){ NULL });
  compare_heap (test, "triangles, nearest, indexed, culled", 333,
                &(WgPaint){ indices, .cull = TRUE });
  compare_heap (test, "triangles, bilinear, cut out", 335, &(WgPaint){ colours, TRUE, TRUE });
  compare_heap (test, "triangles wider than a region", 2311, &(WgPaint){ NULL });
}

void
wg_gputest_run_facets (WgGputest *test)
{
  g_autoptr (GBytes) bytes = wg_island_build ();
  g_autoptr (WgSource) source = wg_source_new_for_bytes ("island", bytes, NULL);
  g_autoptr (WgBsp) bsp = wg_bsp_load (source, NULL, NULL, NULL);
  g_autoptr (WgWaterMap) water = wg_water_map_load (bsp, NULL, NULL);

  run_triangles (test);
  for (const Case *one = cases; one < cases + G_N_ELEMENTS (cases); one++)
    wg_gputest_compare_turned (test, one->name, one->view,
                               &(WgWaterViewSettings){ water, one->options, { 1, 20 } },
                               &one->viewpoint);
}
