#include "sample/gputest/wg-gputest.h"
#include "sample/wg-baths.h"
#include "unreal/levels/wg-surface-view.h"

/* GL leaves filtering, the choice of mip and the rounding of blends to the driver. */
#define TOLERANCE 6
#define ALLOWED_PERCENT 2

static void
run_surfaces (WgGputest *test, const WgLevelScene *level)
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
      g_autoptr (WgFace) face =
          wg_face_new_for_surface (level->mesh, level->atlases, cases[i].surface);
      WgSurfaceScene scene = { face,
                               level->moment,
                               .distance = cases[i].distance,
                               .grids = i % 2 ? 0x3F : 0,
                               .axes = i % 2,
                               .pinned = WG_NO_SPOT,
                               .flipped_flags = cases[i].flipped };

      wg_surface_scene_wear (&scene, level->mesh->level, cases[i].surface);
      wg_gputest_compare_view (test, cases[i].name, &wg_surface_view, &scene, NULL,
                               &(WgZoom){ cases[i].zoom });
    }
}

static void
run_level (WgGputest *test, const char *name, const WgLevelScene *scene)
{
  WgTheme theme = wg_theme_get (TRUE, 1);
  g_autoptr (WgCanvas) canvas = wg_canvas_new (517, 389, &theme, &(WgZoom){ 0 });

  wg_level_view.compose (canvas, scene, NULL);
  wg_gputest_compare_within (
      test, name, canvas->drawing,
      canvas->drawing->width * canvas->drawing->height * ALLOWED_PERCENT / 100, TOLERANCE);
}

void
wg_gputest_run_levels (WgGputest *test)
{
  g_autoptr (GBytes) bytes = wg_baths_build_in_patterns (69);
  g_autoptr (WgSource) source = wg_source_new_for_bytes ("Patterns.unr", bytes, NULL);
  g_autoptr (WgUePackage) package = wg_ue_package_load (source);
  g_autoptr (WgGame) game = wg_game_new (NULL);
  g_autoptr (WgLevelMesh) mesh = wg_level_mesh_load (game, package, NULL, NULL, NULL);
  g_autoptr (GPtrArray) atlases = wg_lightmaps_build (mesh->level, mesh->places, NULL, NULL);
  g_autoptr (WgMoment) moment = wg_materials_make_moment (mesh->level->materials, 77, NULL);
  WgLevelScene scene = { mesh,         moment,         atlases, wg_level_view_get_start (mesh),
                         WG_LEVEL_LIT, WG_BATHS_PORTAL };

  run_surfaces (test, &scene);
  run_level (test, "level lit", &scene);
  scene.mode = WG_LEVEL_WIREFRAME;
  run_level (test, "level wireframe", &scene);
  scene.mode = WG_LEVEL_UV;
  run_level (test, "level with UV overlay", &scene);
  scene = (WgLevelScene){ mesh, moment, atlases, { { 820, 20, 14 }, 0.9, -0.2 }, WG_LEVEL_LIT, -1 };
  run_level (test, "level close up, with three bands", &scene);
  scene.reduction = 2;
  run_level (test, "level at half resolution", &scene);
}
