#include "core/level/wg-level-item.h"
#include "core/level/wg-level-view.h"
#include "sample/gputest/wg-gputest.h"
#include "sample/wg-baths.h"
#include "unreal/levels/wg-unreal-level-load.h"
#include "unreal/meshes/wg-mesh-view.h"

static void
run_mesh (WgGputest *test, WgGame *game, WgUePackage *package)
{
  WgMeshSource source = { game, { package, wg_ue_package_find (package, "CarpMesh", NULL, 0) } };
  g_autoptr (WgTexturedMesh) mesh = wg_textured_mesh_load (&source, NULL, NULL, NULL, NULL);
  WgMeshViewSettings view = wg_mesh_view_make_settings (mesh);

  wg_mesh_view_set_sequence (&view, 1);
  view.phase = 0.3;
  wg_gputest_compare_world (test, "mesh between two frames", &wg_mesh_view, &view);
  view.shows_wireframe = TRUE;
  view.selected = 60;
  wg_gputest_compare_world (test, "mesh with wireframe and a selected triangle", &wg_mesh_view,
                            &view);
  wg_gputest_compare_view (test, "UV layout of a mesh", &wg_mesh_layout_view, &view, NULL, NULL);
}

void
wg_gputest_run_objects (WgGputest *test)
{
  g_autoptr (GBytes) bytes = wg_baths_build_furnished (69);
  g_autoptr (WgSource) source = wg_source_new_for_bytes ("Furnished.unr", bytes, NULL);
  g_autoptr (WgUePackage) package = wg_ue_package_load (source);
  g_autoptr (WgGame) game = wg_game_new (NULL);
  g_autoptr (WgLevel) level = wg_unreal_level_load (game, package, NULL, NULL, NULL);
  g_autoptr (WgModel) frame = wg_level_make_frame (level, 77, NULL);
  WgLevelViewSettings view = wg_level_view_make_settings (level, frame);

  wg_level_build_light (level, NULL, NULL);
  view.home = (WgCamera){ frame->axes, { 300, 384, 220 }, 0.1, 0.5 };
  wg_gputest_compare_world (test, "level with its sky", &wg_level_view, &view);
  view.home = (WgCamera){ frame->axes, { 330, 370, 60 }, 0.45, -0.1 };
  view.layers = G_MAXUINT;
  view.key = 0.6;
  wg_gputest_compare_world (test, "level with meshes, sprites, an open door and markers",
                            &wg_level_view, &view);
  run_mesh (test, game, package);
}
