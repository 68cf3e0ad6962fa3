/* What the game's other packages say of a texture: the maps that use it, and rebuilt packages. */
#include "sample/wg-class-builder.h"
#include "sample/wg-level-builder.h"
#include "sample/wg-quantise.h"
#include "support/test-audit.h"
#include "support/test-objects.h"
#include "unreal/levels/wg-resolved-material.h"
#include "unreal/textures/wg-masked-use.h"

/* Sky has a hole of index 0, but no bMasked. */
static void
write_sky (void)
{
  g_autoptr (WgPackageBuilder) builder = wg_package_builder_new (69);
  g_autoptr (WgImage) blobs = test_blobs (32, 32, 8, TRUE), image = wg_quantise (blobs);

  wg_package_builder_add_texture (builder, "Land.Sky", image, FALSE);
  test_put ("Far.utx", wg_package_builder_finish (builder));
}

/* Its walls have Far.Land.Sky, with those flags, and Pkg.Anim.F0. */
static void
write_map (guint version, guint32 flags)
{
  g_autoptr (WgPackageBuilder) builder = wg_package_builder_new (version);
  WgQuad quads[] = {
    { wg_package_builder_import (builder, "Texture", "Far.Land.Sky"),
      { 64, -32, 32 },
      { 0, 64, 0 },
      { 0, 0, -64 },
      flags },
    { wg_package_builder_import (builder, "Texture", "Pkg.Anim.F0"),
      { 64, 32, 32 },
      { 0, 64, 0 },
      { 0, 0, -64 } },
  };

  test_write_game ();
  write_sky ();
  wg_package_builder_add_level (builder, &(WgLevelPlan){ quads, G_N_ELEMENTS (quads) });
  test_take ("Game/Maps/Field.unr", wg_package_builder_finish (builder));
}

static guint
export_hole_alpha (const char *line, const char *file)
{
  test_expect (0, test_run_line (NULL, line));

  g_autoptr (WgImage) image = test_load_png (test_path (file));
  return WG_ALPHA (wg_image_get_colour (image, 14, 14));
}

static void
test_masked_by_a_map (void)
{
  static const guint versions[] = { 61, 69 };

  write_map (69, 0);
  test_put ("Far/Land/Sky.dds", test_build_dds (8, FALSE, 2, WG_CODEC_BC1));
  g_assert_cmpuint (
      export_hole_alpha ("export @Game --flat --bleed -o @all", "all/Far.Land.Sky.png"), ==, 255);
  g_assert_null (
      strstr (test_finding_kinds (test_expect_file (
                  test_run_line (NULL, "audit @Game --json")->json, "Far/Land/Sky.dds", NULL, "")),
              "mask"));
  for (gsize i = 0; i < G_N_ELEMENTS (versions); i++)
    {
      write_map (versions[i], WG_FLAG_MASKED);
      g_assert_cmpuint (
          export_hole_alpha ("export @Game --flat --bleed -o @all", "all/Far.Land.Sky.png"), ==, 0);
      g_assert_cmpuint (
          export_hole_alpha ("export @Game/Textures/Far.utx Land.Sky --bleed -o @one.png",
                             "one.png"),
          ==, 0);
      g_assert_cmpstr (
          test_finding_kinds (test_expect_file (test_report (1, "audit @Game"), "Far/Land/Sky.dds",
                                                "replaces", "Field")),
          ==, "mask");
    }
  g_assert_cmpuint (
      export_hole_alpha ("export @Game/Textures/Far.utx Land.Sky -o @one.png", "one.png"), ==, 255);
}

static void
add_actor (WgPackageBuilder *builder, int class, const char *property, const char *texture)
{
  g_autofree char *name = g_strconcat ("With", texture, NULL);
  g_autoptr (WgImage) image = test_pattern (4, 4);
  int reference = wg_package_builder_add_texture (builder, texture, image, FALSE);

  wg_package_builder_begin (builder, wg_package_builder_declare_instance (builder, class, 0, name));
  wg_package_builder_add_state_frame (builder);
  wg_package_builder_add_object (builder, property, reference);
  wg_package_builder_end_properties (builder);
}

/* Without a mesh, the class is a sprite. */
static int
add_class (WgPackageBuilder *builder, const char *name, int style, const char *mesh)
{
  int class = wg_package_builder_begin_class (builder, &(WgClassPlan){ name });

  wg_package_builder_add_byte (builder, "Style", style);
  wg_package_builder_add_byte (builder, "DrawType", mesh != NULL ? 2 : 1);
  if (mesh != NULL)
    wg_package_builder_add_object (builder, "Mesh",
                                   wg_package_builder_import (builder, "LodMesh", mesh));
  wg_package_builder_end_properties (builder);
  return class;
}

static const char *
find_masked_use (WgGame *game, const char *file, const char *texture)
{
  WgUePackage *package = wg_game_get_package (game, test_path (file), NULL);
  WgExport export = { package, wg_game_find_import (package, texture, "Texture") };

  g_assert_cmpint (export.reference, >, 0);
  return wg_masked_use_find (game, &export);
}

static void
test_masked_by_an_actor (void)
{
  const char *toys = "Game/System/Toys.u", *actors = "Game/System/Actors.u";
  g_autoptr (WgPackageBuilder) builder = wg_package_builder_new (69);

  test_write_game ();
  test_take (toys, test_build_mesh (69, "LodMesh", FALSE));
  add_actor (builder, add_class (builder, "Bush", 2, NULL), "Texture", "Leaves");
  add_actor (builder, add_class (builder, "Flare", 3, NULL), "Texture", "Glow");
  add_actor (builder, add_class (builder, "Cage", 2, "Toys.Kite"), "Skin", "Bars");
  add_actor (builder, add_class (builder, "Toy", 1, "Toys.Kite"), "Skin", "Paper");
  test_take (actors, wg_package_builder_finish (builder));

  g_autoptr (WgGame) game = wg_game_new (test_path ("Game"));
  g_assert_cmpstr (find_masked_use (game, actors, "Leaves"), ==, "Actors");
  g_assert_cmpstr (find_masked_use (game, actors, "Bars"), ==, "Actors");
  g_assert_null (find_masked_use (game, actors, "Glow"));
  g_assert_null (find_masked_use (game, actors, "Paper"));
}

static void
test_masked_by_a_mesh (void)
{
  const char *toys = "Game/System/Toys.u";

  test_write_game ();
  test_take (toys, test_build_mesh (69, "LodMesh", FALSE));

  g_autoptr (WgGame) game = wg_game_new (test_path ("Game"));
  g_assert_cmpstr (find_masked_use (game, toys, "Lace"), ==, "Toys");
  g_assert_null (find_masked_use (game, toys, "Cloth"));
}

static void
test_used_by_a_map (void)
{
  static const char *const used[] = { "out/Far.Land.Sky.png", "out/Pkg.Anim.F0.png",
                                      "out/Pkg.Anim.F1.png", "out/Pkg.Anim.F2.png" };

  write_map (69, 0);
  g_assert_cmpint (
      json_object_get_int_member (
          test_report (0, "export @Game/Maps/Field.unr --used --flat -o @out"), "written"),
      ==, G_N_ELEMENTS (used));
  for (gsize i = 0; i < G_N_ELEMENTS (used); i++)
    g_assert_true (g_file_test (test_path (used[i]), G_FILE_TEST_EXISTS));
  test_expect (2, test_run_line (NULL, "export @Game/Textures/Pkg.utx --used -o @other"));
}

static void
test_one_dds (void)
{
  test_write_game ();
  test_report (0, "export @Game/Textures/Pkg.utx Fence -o @Game/fence.png");
  test_report (0, "export @Game/fence.png -o @pack/Pkg/Fence.dds");
  test_report (0, "export @Game/Textures/Pkg.utx Stone --format dxt5 -o @pack/Pkg/Stone.dds");
  test_report (0, "export @Game/Textures/Pkg.utx Wall.Stone -o @pack/Pkg/Wall/Stone.dds");
  g_assert_cmpuint (test_json_count (test_report (0, "audit @Game --pack @pack"), "files"), ==, 3);
  test_assert_contains (test_run_line (NULL, "show @pack/Pkg/Fence.dds")->text, "DXT5");
  test_assert_contains (test_run_line (NULL, "show @pack/Pkg/Stone.dds")->text, "DXT5");
  test_assert_contains (test_run_line (NULL, "show @pack/Pkg/Wall/Stone.dds")->text, "DXT1");
}

static JsonObject *
expect_object (JsonObject *report, const char *object, const char *status)
{
  JsonObject *row = test_json_find (report, "files", "object", object);

  g_assert_nonnull (row);
  g_assert_cmpstr (json_object_get_string_member (row, "status"), ==, status);
  return row;
}

static void
test_rebuilt_audit (void)
{
  test_write_rebuilt_pair ();
  test_take ("hd/Unknown.utx", test_build_replaceable ());

  JsonObject *report = test_report (1, "audit @Game --pack @hd --target packages"),
             *good = expect_object (report, "Old.Wall.Good", "replaces");
  g_assert_cmpstr (test_finding_kinds (good), ==, "");
  test_assert_contains (json_object_get_string_member (good, "message"), "CompMips");
  g_assert_cmpstr (test_finding_kinds (expect_object (report, "Old.Wrong", "replaces")), ==,
                   "content");
  expect_object (report, "Old.Gone", "rejected");
  g_assert_null (test_json_find (report, "files", "object", "Old.Same"));
  test_expect_file (report, "Unknown.utx", "orphan", "no package of this name");
  test_assert_contains (test_run_line (NULL, "audit @Game --pack @hd")->text, "--target packages");
}

static void
test_rebuilt_diff (void)
{
  test_write_rebuilt_pair ();

  JsonObject *objects = json_object_get_object_member (
      test_report (1, "diff @Game/Textures/Old.utx @hd/Textures/old.utx"), "objects");
  g_assert_cmpstr (test_json_join (objects, "added"), ==, "Extra");
  g_assert_cmpstr (test_json_join (objects, "removed"), ==, "Gone");
  g_assert_cmpstr (test_json_join (objects, "changed"), ==, "Wall.Good,Wrong");
  test_report (0, "diff @Game/Textures/Old.utx @Game/Textures/Old.utx");

  JsonObject *report = test_report (1, "compare @Game/Textures/Old.utx @hd/Textures/old.utx");
  g_assert_cmpuint (test_json_count (report, "textures"), ==, 2);
  g_assert_cmpstr (test_finding_kinds (test_json_find (report, "textures", "object", "Wrong")), ==,
                   "content");
  test_report (0, "compare @Game/Textures/Old.utx Wall.Good @hd/Textures/old.utx");
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/originals/masked-by-a-map", test_masked_by_a_map);
  g_test_add_func ("/originals/masked-by-a-mesh", test_masked_by_a_mesh);
  g_test_add_func ("/originals/masked-by-an-actor", test_masked_by_an_actor);
  g_test_add_func ("/originals/used-by-a-map", test_used_by_a_map);
  g_test_add_func ("/originals/one-dds", test_one_dds);
  g_test_add_func ("/originals/rebuilt-audit", test_rebuilt_audit);
  g_test_add_func ("/originals/rebuilt-diff", test_rebuilt_diff);
  return g_test_run ();
}
