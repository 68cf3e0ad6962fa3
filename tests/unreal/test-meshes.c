/* Reading and posing vertex and skeletal meshes, on packages that the test builds. */
#include "sample/wg-mesh-builder.h"
#include "support/test-cli.h"
#include "support/test-objects.h"
#include "unreal/meshes/wg-pose.h"

/* Takes ownership of `bytes`. */
static WgUnrealMesh *
load (GBytes *bytes, const char *name)
{
  g_autoptr (WgGame) game = wg_game_new (NULL);
  WgUePackage *package = wg_game_get_package (game, test_take ("Meshes.u", bytes), NULL);
  WgExport export = { package, wg_ue_package_find (package, name, NULL, 0) };
  g_autoptr (GError) error = NULL;
  g_autoptr (WgField) fields = wg_field_new_root ();
  WgUnrealMesh *mesh = wg_unreal_mesh_load (game, &export, NULL, NULL, &error);

  g_assert_no_error (error);
  wg_ue_object_free (wg_ue_object_read (package, export.reference, fields));
  g_assert_null (wg_field_find_child (fields, "Not understood"));
  return mesh;
}

static WgVector
pose_vertex (const WgUnrealMesh *mesh, const char *sequence, double phase, int vertex)
{
  g_autoptr (WgPose) pose =
      wg_pose_new (mesh, wg_unreal_mesh_find_sequence (mesh, sequence), phase);

  return pose->vertices[vertex];
}

#define assert_near(vector, ...)                                                                   \
  g_assert_cmpfloat (wg_vector_length (wg_vector_subtract (vector, (WgVector) __VA_ARGS__)), <,    \
                     0.01)

/* Vertex 3 of the kite rises by 100 from frame to frame. */
static WgVector
place_kite (const WgUnrealMesh *mesh, double frame)
{
  return wg_pose_place (mesh->data, (WgVector){ -200, -100, 50 + 100 * frame });
}

static void
test_vertex_meshes (void)
{
  static const struct
  {
    const char *class_name;
    guint version;
    gboolean is_wide;
  } cases[] = {
    { "Mesh", 61 }, { "Mesh", 65 }, { "Mesh", 69 }, { "LodMesh", 69 }, { "LodMesh", 68, TRUE }
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (WgUnrealMesh) mesh =
          load (test_build_mesh (cases[i].version, cases[i].class_name, cases[i].is_wide), "Kite");
      const WgUeTriangle *triangles = (const WgUeTriangle *) mesh->data->triangles->data;

      g_assert_cmpint (mesh->data->vertex_bytes, ==, cases[i].is_wide ? 8 : 4);
      g_assert_cmpint (triangles[0].corners[0].vertex, ==, 3);
      g_assert_cmpfloat (triangles[0].corners[0].uv[1], ==, 0.25);
      g_assert_cmpuint (triangles[1].flags, ==, WG_UE_FACE_MASKED);
      g_assert_cmpint (triangles[1].slot, ==, 1);
      g_assert_true (mesh->data->has_weapon_triangle);
      g_assert_cmpint (mesh->data->weapon_triangle[2], ==, 2);

      assert_near (pose_vertex (mesh, "None", 0.5, 3), { -10.549, -20.909, 4.187 });
      assert_near (pose_vertex (mesh, "flap", 0.125, 3), place_kite (mesh, 1.25));
      /* The last frame blends back to the first. */
      assert_near (pose_vertex (mesh, "Flap", 0.875, 3), place_kite (mesh, 1.25));
      assert_near (pose_vertex (mesh, "Flap", 1, 3), place_kite (mesh, 1));
      assert_near (pose_vertex (mesh, "Flap", -1, 3), place_kite (mesh, 1));
      assert_near (pose_vertex (mesh, "Beyond", 0.5, 3), place_kite (mesh, 2));
    }
}

/* The shoulder holds a quarter turn, which Harry Potter's engines take the other way round. Half
 * way to its second key, the elbow is 15 out and has turned back by an eighth. */
static void
test_skeletons (void)
{
  static const guint versions[] = { 69, 76, 93 };
  const double reach = 4 / G_SQRT2;

  for (gsize i = 0; i < G_N_ELEMENTS (versions); i++)
    {
      g_autoptr (WgUnrealMesh) mesh = load (test_build_skeleton (versions[i]), "Arm");
      g_autoptr (WgPose) pose = wg_pose_new (mesh, 0, 0.25);
      double way = versions[i] < 70 ? 1 : -1;

      g_assert_cmpfloat (g_array_index (mesh->data->triangles, WgUeTriangle, 0).corners[1].uv[1],
                         ==, 0.75);
      assert_near (pose_vertex (mesh, "None", 0, 0), { 0, -2, 0 });
      assert_near (pose->vertices[0], { -2 * way, 0, 0 });
      assert_near (pose->vertices[1], { 0, -12.5 * way, 0 });
      assert_near (pose->vertices[2], { reach * way, -(15 + reach) * way, 0 });
      assert_near (pose->joints[1], { 0, -15 * way, 0 });
      assert_near (pose_vertex (mesh, "Bend", 0.75, 2), pose->vertices[2]);
    }
}

static void
test_show (void)
{
  const char *file = test_take ("Arm.u", test_build_skeleton (69));
  JsonObject *mesh =
      json_object_get_object_member (test_expect (0, test_run ("show", file, "Arm", "--sequence",
                                                               "bend", "--phase", "0.5", "--json"))
                                         ->json,
                                     "mesh");

  g_assert_cmpint (json_object_get_int_member (mesh, "frames"), ==, 0);
  g_assert_cmpint (json_object_get_int_member (mesh, "triangles"), ==, 1);
  g_assert_cmpint (json_object_get_int_member (mesh, "bones"), ==, 2);
  g_assert_cmpint (
      json_object_get_int_member (test_json_find (mesh, "sequences", "name", "Bend"), "frames"), ==,
      30);
  g_assert_cmpfloat_with_epsilon (
      json_array_get_double_element (json_object_get_array_member (mesh, "min"), 1), -20, 0.01);
  test_assert_contains (test_expect (2, test_run ("show", file, "Arm", "--sequence", "Wave"))->err,
                        "It has Bend");
  test_assert_contains (
      test_expect (2, test_run ("show", file, "Arm", "--sequence", "Bend", "--phase", "2"))->err,
      "0 to 1");
  test_expect (2, test_run ("show", file, "ArmMoves", "--sequence", "Bend"));
}

static void
test_sequence_past_the_end (void)
{
  test_assert_contains (
      test_expect (0, test_run ("check", test_take ("a.u", test_build_mesh (69, "Mesh", FALSE))))
          ->text,
      "Beyond runs past the end of the mesh, which has 3 frames");
}

static void
test_bad_face_and_missing_animation (void)
{
  static const WgUeTriangle triangles[] = { { { { 0 }, { 1 }, { 9 } } },
                                            { { { 0 }, { 1 }, { 2 } } } };
  g_autoptr (WgPackageBuilder) builder = wg_package_builder_new (69);

  wg_package_builder_add_mesh (
      builder, "Torn",
      &(WgMeshPlan){ "SkeletalMesh", (const float[3][3]){ { 0 } }, 3, .triangles = triangles, 2,
                     .animation = wg_package_builder_import (builder, "Animation", "Lost.Moves") });

  const TestRun *run =
      test_run ("show", test_take ("a.u", wg_package_builder_finish (builder)), "Torn", "--json");
  test_assert_contains (run->err, "1 face names a vertex");
  test_assert_contains (run->err, "the package Lost, which is missing");
  g_assert_cmpint (
      json_object_get_int_member (json_object_get_object_member (run->json, "mesh"), "triangles"),
      ==, 1);
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/meshes/vertex-meshes", test_vertex_meshes);
  g_test_add_func ("/meshes/skeletons", test_skeletons);
  g_test_add_func ("/meshes/show", test_show);
  g_test_add_func ("/meshes/sequence-past-the-end", test_sequence_past_the_end);
  g_test_add_func ("/meshes/bad-face-and-missing-animation", test_bad_face_and_missing_animation);
  return g_test_run ();
}
