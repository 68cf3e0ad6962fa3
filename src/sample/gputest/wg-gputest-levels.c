#include "bsp/level/wg-map-level.h"
#include "core/level/wg-level-item.h"
#include "core/level/wg-level-view.h"
#include "sample/gputest/wg-gputest.h"
#include "sample/wg-baths.h"
#include "sample/wg-island.h"
#include "sample/wg-keep.h"
#include "unreal/levels/wg-surface-view.h"
#include "unreal/levels/wg-unreal-level-load.h"

/* GL leaves filtering, the choice of mip and the rounding of blends to the driver. */
#define TOLERANCE 6
#define ALLOWED_PERCENT 2
#define WIDTH 517
#define HEIGHT 389

static void
run_surfaces (WgGputest *test, WgLevel *level, const WgAnimationFrame *animation)
{
  static const struct
  {
    const char *name;
    guint surface;
    float distance;
    guint32 flipped;
    float zoom;
  } cases[] = {
    { "surface with macro, light and three bands", WG_BATHS_FLOOR, 12 },
    { "surface with light and one band, panned", WG_BATHS_FAR_WALL, 190 },
    { "surface magnified, not smoothed", WG_BATHS_FAR_WALL, 45, WG_FLAG_NO_SMOOTH, 7.3 },
    { "surface masked", WG_BATHS_BANNER, 60 },
    { "surface translucent and wavy", WG_BATHS_WATER, 60 },
    { "surface modulated", WG_BATHS_STAIN, 60 },
    { "surface that is a portal", WG_BATHS_PORTAL, 10 },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (WgFlatSurface) face = wg_unreal_level_flatten (level, cases[i].surface);
      WgSurfaceViewSettings view = { face,
                                     animation,
                                     .distance = cases[i].distance,
                                     .grids = i % 2 ? 0x3F : 0,
                                     .axes = i % 2,
                                     .pinned = WG_NO_SPOT,
                                     .flipped_flags = cases[i].flipped };

      wg_surface_view_take_surface (&view, wg_unreal_level_get_world (level), cases[i].surface);
      wg_gputest_compare_view (test, cases[i].name, &wg_surface_view, &view, NULL,
                               &(WgZoom){ cases[i].zoom });
    }
}

static void
compare_world (WgGputest *test, const char *name, const WgDrawing *drawing)
{
  wg_gputest_compare_within (test, name, drawing, WIDTH * HEIGHT * ALLOWED_PERCENT / 100,
                             TOLERANCE);
}

void
wg_gputest_compare_world (WgGputest *test,
                          const char *name,
                          const WgView *view,
                          gconstpointer subject)
{
  WgTheme theme = wg_theme_get (TRUE, 1);
  g_autoptr (WgCanvas) canvas = wg_canvas_new (WIDTH, HEIGHT, &theme, &(WgZoom){ 0 });

  view->compose (canvas, subject, NULL);
  compare_world (test, name, canvas->drawing);
}

static void
run_level (WgGputest *test, const char *name, const WgLevelViewSettings *view, int reduction)
{
  WgTheme theme = wg_theme_get (TRUE, 1);
  g_autoptr (WgCanvas) canvas = wg_canvas_new (WIDTH, HEIGHT, &theme, &(WgZoom){ 0 });

  canvas->reduction = reduction;
  wg_level_view.compose (canvas, view, NULL);
  compare_world (test, name, canvas->drawing);
}

/* One square is placed several times, with moved parts, vertex colours, alpha, and sides that
 * scroll apart. */
static void
run_parts (WgGputest *test)
{
  static const WgVertex square[] = {
    { { 0, 1, -1 }, { 0, 1 }, .colour = WG_RGB (255, 0, 0) },
    { { 0, -1, -1 }, { 1, 1 }, .colour = WG_RGB (0, 255, 0) },
    { { 0, -1, 1 }, { 1, 0 }, .colour = WG_RGB (0, 0, 255) },
    { { 0, 1, 1 }, { 0, 0 }, .colour = WG_RGB (255, 255, 255) },
  };
  g_autoptr (WgMesh) mesh = wg_mesh_new (WG_VERTEX_UV | WG_VERTEX_COLOUR);
  g_autoptr (WgModel) model = wg_model_new (WG_AXES_Z_UP);
  g_autoptr (WgImage) image = wg_image_new_rgba (4, 4);
  g_autoptr (WgDrawing) drawing = wg_drawing_new (WIDTH, HEIGHT, WG_RGB (0, 0, 0));

  for (int i = 0; i < 16; i++)
    image->colours[i] = WG_RGBA (255 - 12 * i, 80 + 50 * (i % 4), 200, 60 + 13 * i);
  wg_mesh_add_polygon (mesh, square, G_N_ELEMENTS (square), WG_ANTICLOCKWISE, 0);
  for (int i = 0; i < 6; i++)
    {
      WgVector forward = wg_vector_facing (0.3 * i + (i % 3 == 2 ? G_PI : 0) - 0.7, 0);
      WgTransform transform = { { forward, { -forward.y, forward.x, 0 }, { 0, 0, 1 } },
                                { 1, 1, 1 + 0.2 * i },
                                { 6 - i % 2, 3 - 1.2 * i, 0 } };
      WgMaterial material = {
        .colour = WG_RGBA (255, 255 - 30 * i, 255, 200),
        .blend = i == 4  ? WG_BLEND_ADD
                 : i % 2 ? WG_BLEND_ALPHA
                         : WG_BLEND_REPLACE,
        .flags = WG_MATERIAL_TWO_SIDED | (i < 2 ? WG_MATERIAL_VERTEX_COLOURS : 0) |
                 (i == 2 ? WG_MATERIAL_LEGIBLE : 0) | (i == 3 ? WG_MATERIAL_VERTEX_LIGHT : 0),
        .base = { i > 0 ? image : NULL, .mapping = WG_PLAIN_MAPPING },
        .scroll = { { 0 }, { 0.4F, 0.1F } },
      };

      wg_model_add_material (model, &material);
      wg_model_add_part (model, &(WgPart){ NULL, i, mesh, transform, i });
    }

  WgEye eye = wg_camera_get_eye (&(WgCamera){ WG_AXES_Z_UP });
  WgProjection projection =
      wg_projection_look (&eye, 1, 20, WIDTH / 2.0, HEIGHT / 2.0, WIDTH / 2.0);
  WgWorld *world =
      wg_world_new ((WgRect){ 0, 0, WIDTH, HEIGHT }, &projection, model, 1, drawing->background);
  wg_world_paint (world, &(WgDrawStyle){ WG_DRAW_LIT });
  wg_drawing_add_world (drawing, world);
  compare_world (test, "moved parts, with vertex colours and alpha", drawing);
}

/* Takes ownership of `bytes`. */
static WgLevel *
load_map (GBytes *bytes)
{
  g_autoptr (GBytes) owned = bytes;
  g_autoptr (WgSource) source = wg_source_new_for_bytes ("/made_up.bsp", bytes, NULL);
  g_autoptr (WgBsp) bsp = wg_bsp_load (source, NULL, NULL, NULL);
  g_autoptr (WgContext) context = wg_context_new (NULL);
  WgLevel *level = wg_map_level_load (bsp, context, NULL, NULL, NULL);

  wg_level_build_light (level, NULL, NULL);
  return level;
}

static void
run_maps (WgGputest *test)
{
  g_autoptr (WgLevel) keep = load_map (wg_keep_build (FALSE)),
                      island = load_map (wg_island_build ());
  WgLevelViewSettings view = wg_level_view_make_settings (keep, wg_level_get_model (keep));
  g_autoptr (WgOverlay) door =
      wg_level_highlight_item (keep, view.frame, (WgLevelItem){ WG_MAP_ENTITIES, 2 });

  run_level (test, "level of a map with a mask, glass and a sky", &view, 1);
  view.layers = G_MAXUINT;
  view.highlight = door;
  view.brightness = 1.5;
  run_level (test, "level of a map brightened, with markers, arrows and a tint", &view, 1);
  view.is_plan = TRUE;
  view.cut = 100;
  view.mode = wg_level_get_mode_named (keep, "materials");
  run_level (test, "level of a map as a cut plan, by material", &view, 1);
  view = wg_level_view_make_settings (island, wg_level_get_model (island));
  run_level (test, "level of a map with land and water", &view, 1);
  view.layers = G_MAXUINT;
  view.is_plan = TRUE;
  run_level (test, "level of a map with the tiles over its plan", &view, 1);
}

void
wg_gputest_run_levels (WgGputest *test)
{
  g_autoptr (GBytes) bytes = wg_baths_build_in_patterns (69);
  g_autoptr (WgSource) source = wg_source_new_for_bytes ("Patterns.unr", bytes, NULL);
  g_autoptr (WgUePackage) package = wg_ue_package_load (source);
  g_autoptr (WgGame) game = wg_game_new (NULL);
  g_autoptr (WgLevel) level = wg_unreal_level_load (game, package, NULL, NULL, NULL);
  g_autoptr (WgModel) frame = wg_level_make_frame (level, 77, NULL);
  WgLevelViewSettings view = wg_level_view_make_settings (level, frame);

  wg_level_build_light (level, NULL, NULL);
  run_surfaces (test, level, frame->data);
  g_autoptr (WgOverlay) highlight = view.highlight =
      wg_level_highlight_item (level, frame, (WgLevelItem){ WG_LEVEL_FACES, WG_BATHS_PORTAL });
  run_level (test, "level lit", &view, 1);
  view.mode = wg_level_get_mode_named (level, "wireframe");
  run_level (test, "level wireframe", &view, 1);
  view.mode = wg_level_get_mode_named (level, "uv");
  run_level (test, "level with UV overlay", &view, 1);
  view = wg_level_view_make_settings (level, frame);
  view.home = (WgCamera){ frame->axes, { 820, 20, 14 }, 0.9, -0.2 };
  run_level (test, "level close up, with three bands", &view, 1);
  run_level (test, "level at half resolution", &view, 2);
  run_parts (test);
  run_maps (test);
}
