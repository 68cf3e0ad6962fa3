#include "sample/wg-level-builder.h"
#include "sample/wg-mesh-builder.h"
#include "sample/wg-sample-classes.h"
#include "support/test-objects.h"
#include "unreal/levels/wg-resolved-material.h"

static int
add_colour (WgPackageBuilder *builder, const char *name, WgColour colour)
{
  g_autoptr (WgImage) image = wg_image_new_indexed (8, 4, NULL);

  memset (image->indices, 1, wg_image_count_texels (image));
  image->palette[1] = colour;
  return wg_package_builder_add_texture (builder, name, image, FALSE);
}

static int
add_sail (WgPackageBuilder *builder, int texture)
{
  static const float corners[][3] = { { -20, 0, -20 }, { 20, 0, -20 }, { 0, 0, 20 } };
  static const WgUeTriangle triangles[] = { { { { 0 }, { 1 }, { 2 } } },
                                            { { { 2 }, { 1 }, { 0 } }, WG_FLAG_ENVIRONMENT, 1 } };

  return wg_package_builder_add_mesh (
      builder, "SailMesh",
      &(WgMeshPlan){
          "Mesh", corners, 3, 1, .triangles = triangles, 2, .textures = &texture, 1, { 1, 1, 1 } });
}

static int
find_class (WgPackageBuilder *builder, const char *name)
{
  return wg_package_builder_declare_instance (builder, 0, 0, name);
}

static int
add_decoration (WgPackageBuilder *builder, const char *name, WgVector at, int mesh, int texture)
{
  int actor =
      wg_package_builder_begin_actor (builder, find_class (builder, "Decoration"), name, at);

  wg_package_builder_add_byte (builder, "DrawType", mesh != 0 ? 2 : 1);
  wg_package_builder_add_object (builder, "Mesh", mesh);
  wg_package_builder_add_object (builder, "Texture", texture);
  wg_package_builder_add_float (builder, "DrawScale", 2);
  wg_package_builder_add_bool (builder, "bParticles", g_str_equal (name, "Sparks"));
  wg_package_builder_add_byte (builder, "Style", g_str_equal (name, "Behind") ? 3 : 1);
  wg_package_builder_end_properties (builder);
  return actor;
}

GBytes *
test_build_stage (guint version)
{
  g_autoptr (WgPackageBuilder) builder = wg_package_builder_new (version);
  int cloth = add_colour (builder, "Cloth", WG_RGB (200, 60, 60));
  int sky = add_colour (builder, "Blue", TEST_STAGE_SKY), sail = add_sail (builder, cloth);
  const WgQuad quads[] = {
    { cloth, { -100, 20, 20 }, { 0, -40, 0 }, { 0, 0, -40 }, WG_FLAG_BACKDROP },
    { sky, { 50, -100, 1100 }, { 0, 200, 0 }, { 0, 0, -200 }, WG_FLAG_UNLIT, .zone = 1 },
  };
  const WgQuad door = { cloth, { 100, -20, 20 }, { 0, 40, 0 }, { 0, 0, -40 } };
  int actors[8] = { 0 };

  wg_sample_engine_add (builder);
  actors[0] = add_decoration (builder, "Flag", (WgVector){ 0, 100, 0 }, 0, cloth);
  actors[1] = add_decoration (builder, "Sail", (WgVector){ 0, -100, 0 }, sail, cloth);
  actors[2] = add_decoration (builder, "Sparks", (WgVector){ 0, 0, -300 }, sail, cloth);
  actors[3] = add_decoration (builder, "Behind", (WgVector){ -140, 0, 0 }, 0, cloth);
  actors[4] = add_decoration (builder, "Bare", (WgVector){ -100, -50, -60 },
                              wg_package_builder_import (builder, "Mesh", "Lost.Mesh"), 0);
  actors[5] = wg_package_builder_begin_actor (
      builder, wg_package_builder_import (builder, "Class", "Faraway.Beast"), "Stranger",
      (WgVector){ -100, 50, -60 });
  wg_package_builder_end_properties (builder);
  actors[6] = wg_package_builder_begin_actor (builder, find_class (builder, "SkyZoneInfo"), "Sky",
                                              (WgVector){ 0, 0, 1000 });
  wg_package_builder_add_rotator (builder, "Rotation", 0, 0, 32768, 0);
  wg_package_builder_add_region (builder, 1);
  wg_package_builder_end_properties (builder);
  actors[7] = actors[0];

  WgDoorPlan mover = {
    find_class (builder, "Mover"), &door, 1, { 100, -20, 0 }, { 0, 0, 100 }, 8192
  };
  wg_package_builder_add_level (builder, &(WgLevelPlan){ quads,
                                                         G_N_ELEMENTS (quads),
                                                         &(WgLamp){ { 40, 0, 40 }, 0, 255, 20, 20 },
                                                         1,
                                                         { 0, 0, -27 },
                                                         .door = &mover,
                                                         actors,
                                                         G_N_ELEMENTS (actors) });
  return wg_package_builder_finish (builder);
}
