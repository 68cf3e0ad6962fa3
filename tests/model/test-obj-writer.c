/* What the OBJ writer does that no level, water body or scene asks of it in their own tests. */
#include "model/wg-obj-writer.h"
#include "support/test-files.h"

static const WgVertex triangle[] = { { { 1, 2, 3 }, { 0, 0 } },
                                     { { 4, 2, 3 }, { 2, 0 } },
                                     { { 1, 5, 3 }, { 0, 2 } } };

static void
test_parts (void)
{
  g_autoptr (WgMesh) mesh = wg_mesh_new (WG_VERTEX_UV);
  g_autoptr (WgModel) model = wg_model_new (WG_AXES_Z_UP);
  WgPart door = { "big door", 0, mesh, WG_IDENTITY };

  wg_mesh_add_polygon (mesh, triangle, 3, WG_CLOCKWISE, 0);
  wg_mesh_start_batch (mesh, 1, WG_NO_LIGHTMAP);
  wg_mesh_add_polygon (mesh, triangle, 3, WG_CLOCKWISE, 1);
  wg_model_add_material (model, &(WgMaterial){ "oak", .base.mapping = { { 0.25, 0.5 } } });
  wg_model_add_material (model, &(WgMaterial){ "clip", .flags = WG_MATERIAL_INVISIBLE });
  door.transform.origin.z = 10;
  wg_model_add_part (model, &door);
  wg_model_add_part (model, &(WgPart){ "hidden", 1, mesh, WG_IDENTITY, .is_hidden = TRUE });
  wg_model_add_part (model, &(WgPart){ "sphere", 2, NULL, WG_IDENTITY });

  g_autofree char *text = wg_model_format_obj (model, &(WgObjStyle){ .y_up = TRUE });
  g_assert_cmpstr (text, ==,
                   "o big_door\nusemtl oak\n"
                   "v 1 13 -2\nvt 0 1\nv 4 13 -2\nvt 0.5 1\nv 1 13 -5\nvt 0 0\n"
                   "f 1/1 3/3 2/2\n");
}

/* Names come from files. */
static void
test_names_stay_inside (void)
{
  static const char *const names[] = { "../../up", ".._.._up", "a\nv 9 9 9" };
  g_autoptr (WgMesh) mesh = wg_mesh_new (WG_VERTEX_UV);
  g_autoptr (WgModel) model = wg_model_new (WG_AXES_Z_UP);
  g_autoptr (WgImage) image = test_pattern (4, 4), colours = wg_image_to_rgba (image);
  g_autoptr (WgOutputFolder) folder =
      wg_output_folder_new (test_path ("a/b"), &(WgOutputPolicy){ FALSE });

  for (guint i = 0; i < G_N_ELEMENTS (names); i++)
    {
      wg_mesh_start_batch (mesh, i, WG_NO_LIGHTMAP);
      wg_mesh_add_polygon (mesh, triangle, 3, WG_ANTICLOCKWISE, 0);
      wg_model_add_material (model, &(WgMaterial){ names[i], .base = { colours } });
    }
  wg_model_add_part (model, &(WgPart){ .mesh = mesh, .transform = WG_IDENTITY });
  g_assert_true (
      wg_model_write_obj (model, &(WgObjStyle){ NULL }, folder, test_path ("a/b/m.obj"), NULL));

  g_autoptr (GDir) pictures = g_dir_open (test_path ("a/b/m_textures"), 0, NULL);
  g_autofree char *text = wg_model_format_obj (model, &(WgObjStyle){ NULL });
  guint count = 0;
  while (g_dir_read_name (pictures) != NULL)
    count++;
  g_assert_cmpuint (count, ==, G_N_ELEMENTS (names));
  g_assert_cmpuint (wg_output_folder_count_written (folder), ==, count + 2);
  g_assert_null (strstr (text, "\nv 9"));
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/obj-writer/parts", test_parts);
  g_test_add_func ("/obj-writer/names-stay-inside", test_names_stay_inside);
  return g_test_run ();
}
