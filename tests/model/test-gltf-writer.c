/* What the glTF writer makes of any model. The tests of Unreal's meshes cover skins and shapes. */
#include "model/gltf/wg-gltf-writer.h"
#include "support/test-files.h"
#include "support/test-glb.h"

static const WgVertex triangle[] = { { { 1, 2, 3 }, { 0, 0 } },
                                     { { 4, 2, 3 }, { 2, 0 } },
                                     { { 1, 5, 3 }, { 0, 2 } } };

static WgMesh *
make_mesh (guint n_materials)
{
  WgMesh *mesh = wg_mesh_new (WG_VERTEX_UV);

  for (guint i = 0; i < n_materials; i++)
    {
      wg_mesh_start_batch (mesh, i, WG_NO_LIGHTMAP);
      wg_mesh_add_polygon (mesh, triangle, 3, WG_ANTICLOCKWISE, i);
    }
  return mesh;
}

/* Whatever the model's axes, up is Y, and no part is mirrored unless it was. */
static void
test_axes (void)
{
  const WgTransform transforms[] = {
    WG_IDENTITY,
    { { { 0, 0.6, 0.8 }, { -1, 0, 0 }, { 0, -0.8, 0.6 } }, { 2, 3, 4 }, { 10, 20, 30 } },
    { { { -1, 0, 0 }, { 0, 0, 1 }, { 0, -1, 0 } }, { 1, 2, 1 } },
  };
  g_autoptr (WgMesh) mesh = make_mesh (1);

  for (WgAxes axes = WG_AXES_Z_UP; axes <= WG_AXES_Y_UP; axes++)
    {
      g_autoptr (WgModel) model = wg_model_new (axes);

      wg_model_add_material (model, &(WgMaterial){ "oak" });
      for (gsize i = 0; i < G_N_ELEMENTS (transforms); i++)
        wg_model_add_part (model, &(WgPart){ "door", 0, mesh, transforms[i] });

      g_autoptr (TestGlb) glb = test_glb_new (wg_model_encode_glb (model, NULL, NULL, NULL));
      g_autoptr (GArray) corners = test_glb_pose (glb, NULL, 0);
      g_assert_cmpuint (test_glb_count (glb, "meshes"), ==, 1);
      g_assert_cmpuint (corners->len, ==, 9);
      for (guint i = 0; i < corners->len; i++)
        {
          WgVector at =
              wg_transform_apply (&transforms[i / 3], wg_vector (triangle[i % 3].position));

          if (axes != WG_AXES_Y_UP)
            at = (WgVector){ at.x, at.z, axes == WG_AXES_Z_UP ? -at.y : at.y };
          g_assert_cmpfloat (
              wg_vector_length (wg_vector_subtract (at, g_array_index (corners, WgVector, i))), <,
              1e-4);
        }
    }
}

static void
test_materials (void)
{
  g_autoptr (WgMesh) mesh = make_mesh (5);
  g_autoptr (WgModel) model = wg_model_new (WG_AXES_Z_UP);
  g_autoptr (WgImage) image = wg_image_new_rgba (2, 1);
  const WgTextureLayer base = { image, .mapping = { { 0.25, 0.5 }, { 1, 0 } } };
  const WgMaterial materials[] = {
    { "say \"oak\"\n", G_MAXUINT32, .base = base },
    { "oak again", G_MAXUINT32, .base = base, .flags = WG_MATERIAL_TWO_SIDED },
    { "lace", G_MAXUINT32, .base = base, .flags = WG_MATERIAL_MASKED },
    { "glass", G_MAXUINT32, .base = base, .blend = WG_BLEND_TRANSLUCENT },
    { "clip", .flags = WG_MATERIAL_INVISIBLE },
  };
  const WgColour expected[][2] = { { WG_RGB (51, 0, 0), WG_RGB (1, 2, 3) },
                                   { WG_RGB (51, 0, 0), WG_RGBA (1, 2, 3, 0) },
                                   { WG_RGBA (255, 0, 0, 51), WG_RGBA (85, 170, 255, 3) } };

  memcpy (image->colours, expected[1], sizeof expected[1]);
  for (gsize i = 0; i < G_N_ELEMENTS (materials); i++)
    wg_model_add_material (model, &materials[i]);
  wg_model_add_part (model, &(WgPart){ .mesh = mesh, .transform = WG_IDENTITY });
  wg_model_add_part (model, &(WgPart){ "hidden", 1, mesh, WG_IDENTITY, .is_hidden = TRUE });
  wg_model_add_marker (model, "start", (WgVector){ 1, 2, 3 });

  g_autoptr (TestGlb) glb = test_glb_new (wg_model_encode_glb (model, NULL, NULL, NULL));
  g_assert_cmpuint (test_glb_count (glb, "nodes"), ==, 2);
  g_assert_cmpuint (test_glb_count (glb, "materials"), ==, 4);
  g_assert_cmpuint (test_glb_count (glb, "images"), ==, G_N_ELEMENTS (expected));
  g_assert_nonnull (test_json_find (glb->json, "materials", "name", materials[0].name));
  g_assert_true (
      json_object_get_boolean_member (test_glb_get (glb, "materials", 1), "doubleSided"));
  g_assert_cmpstr (json_object_get_string_member (test_glb_get (glb, "materials", 2), "alphaMode"),
                   ==, "MASK");
  for (guint i = 0; i < G_N_ELEMENTS (expected); i++)
    {
      g_autoptr (WgImage) picture = test_glb_load_image (glb, i);

      for (int x = 0; x < 2; x++)
        g_assert_cmphex (wg_image_get_colour (picture, x, 0), ==, expected[i][x]);
    }

  g_autoptr (GArray) uvs = test_glb_read (glb, 1);
  g_assert_cmpmem (uvs->data, uvs->len * sizeof (double), ((double[]){ 1, 0, 1.5, 0, 1, 1 }),
                   sizeof (double[6]));
}

static void
test_nothing (void)
{
  g_autoptr (WgModel) model = wg_model_new (WG_AXES_Z_UP);
  g_autoptr (TestGlb) glb = test_glb_new (wg_model_encode_glb (model, NULL, NULL, NULL));
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (GError) error = NULL;

  g_assert_cmpuint (json_object_get_size (glb->json), ==, 1);
  g_cancellable_cancel (cancellable);
  g_assert_null (wg_model_encode_glb (model, NULL, cancellable, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
}

static void
test_strongest_joints (void)
{
  WgJointWeights weights = { 0 };

  for (guint16 joint = 0; joint < 10; joint++)
    wg_joint_weights_add (&weights, joint, joint);
  wg_joint_weights_add (&weights, 3, 20);
  wg_joint_weights_add (&weights, 11, 1);
  g_assert_cmpmem (weights.joints, weights.count * sizeof (guint16),
                   ((guint16[]){ 3, 9, 8, 7, 6, 5, 4, 2 }), sizeof weights.joints);
  g_assert_cmpfloat (weights.weights[0], ==, 23);
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/gltf-writer/axes", test_axes);
  g_test_add_func ("/gltf-writer/materials", test_materials);
  g_test_add_func ("/gltf-writer/nothing", test_nothing);
  g_test_add_func ("/gltf-writer/strongest-joints", test_strongest_joints);
  return g_test_run ();
}
