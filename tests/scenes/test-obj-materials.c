/* An OBJ's own materials and vertex colours, and importing one into a scene. */
#include "image/png/wg-png.h"
#include "scenes/wg-obj-materials.h"
#include "scenes/wg-scene-import.h"
#include "support/test-sync.h"

#include <glib/gstdio.h>

#define RED WG_RGB (255, 0, 0)
#define GREEN WG_RGB (0, 255, 0)
#define BLUE WG_RGB (0, 0, 255)
#define WHITE WG_RGB (255, 255, 255)

/* Two squares side by side, which face +Z. */
#define VERTICES                                                                                   \
  "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nv 2 0 0\nv 2 1 0\nvt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\n"
#define LEFT "f 1/1 2/2 3/3 4/4\n"
#define RIGHT "f 2/1 5/2 6/3 3/4\n"

/* It is blue above and green below. */
static void
write_picture (const char *relative)
{
  g_autoptr (WgImage) image = wg_image_new_rgba (1, 2);

  memcpy (image->colours, (WgColour[]){ BLUE, GREEN }, 2 * sizeof (WgColour));
  test_take (relative, wg_png_encode (image));
}

static guint
count_pixels (const char *path, WgColour colour)
{
  guint count = 0;

  test_expect (0, test_run ("render", path, "--unlit", "--size", "64x48", "--backend", "cpu", "-o",
                            test_path ("out.png")));

  g_autoptr (WgImage) picture = test_load_png (test_path ("out.png"));
  for (gsize i = 0; i < wg_image_count_texels (picture); i++)
    count += wg_image_get_colour (picture, i % 64, i / 64) == colour;
  return count;
}

static WgAsset *
load (const char *path)
{
  g_autoptr (WgSource) source = wg_source_open (path, NULL);

  return wg_asset_load_mesh (source);
}

static const char *
get_only_problem (const WgAsset *asset)
{
  g_autoptr (GPtrArray) problems = wg_problems_list (asset->problems);

  g_assert_cmpuint (problems->len, ==, 1);
  return g_intern_string (((WgProblem *) problems->pdata[0])->message);
}

static void
test_materials (void)
{
  const char *obj =
      test_write_text ("host/models/pair.obj", "mtllib my pair.mtl\n" VERTICES
                                               "usemtl red paint\n" LEFT "usemtl map\n" RIGHT);

  write_picture ("host/models/Art/Two Rows.png");
  test_write_text ("host/models/My Pair.MTL",
                   "\xEF\xBB\xBFnewmtl red paint \r\n\tKD 1,0 0 0\r\n"
                   "newmtl map\r\nKd 0 0 0\r\nmap_Kd -bm 1 -clamp off art\\two rows.png");
  g_assert_cmpuint (count_pixels (obj, RED), >, 200);
  g_assert_cmpuint (count_pixels (obj, BLUE), >, 100);
  g_assert_cmpuint (count_pixels (obj, GREEN), >, 100);
  g_assert_cmpuint (count_pixels (obj, WHITE), ==, 0);

  /* In a world it is as Nova shows it. */
  g_assert_cmpuint (count_pixels (test_write_world ("{'Mesh':'pair'}"), RED), ==, 0);

  /* Half of the picture, counted from the bottom, and a path from another computer. */
  write_picture ("host/models/rows.png");
  test_write_text ("host/models/My Pair.MTL",
                   "newmtl map\nmap_Kd -s 1 0.4 -o 0 0.55 C:\\Art\\rows.png\nnewmtl red paint\n");
  g_assert_cmpuint (count_pixels (obj, BLUE), >, 200);
  g_assert_cmpuint (count_pixels (obj, GREEN), ==, 0);
}

static void
test_vertex_colours (void)
{
  static const char *const texts[] = {
    "v 0 0 0 1 0 0\nv 1 0 0 1 0 0\nv 0 1 0 1.0 0 0 1\nf 1 2 3\n",
    "v 0 0 0 255 0 0\nv 1 0 0 255 0 0\nv 0 1 0 255 0 0\nf 1 2 3\n",
  };

  for (gsize i = 0; i < G_N_ELEMENTS (texts); i++)
    g_assert_cmpuint (count_pixels (test_write_text ("a.obj", texts[i]), RED), >, 200);
  g_assert_cmpuint (
      count_pixels (test_write_text ("a.obj", "v 0 0 0 1\nv 1 0 0 1\nv 0 1 0 1\nf 1 2 3\n"), WHITE),
      >, 200);
}

static void
test_what_is_missing (void)
{
  static const char *const cases[][2] = {
    { "newmtl other\n", "has no material “m”" },
    { "newmtl m\nKd red\n", "colour cannot be read" },
    { "newmtl m\nmap_Kd gone.png\n", "“gone.png”: There is no such file" },
    { "newmtl m\nmap_Kd a.obj\n", "no picture" },
  };
  const char *obj = test_write_text ("a.obj", "mtllib a.mtl\n" VERTICES "usemtl m\n" LEFT);
  g_autoptr (WgAsset) bare = load (obj);

  test_assert_contains (get_only_problem (bare), "“a.mtl” is missing");
  g_assert_true (wg_asset_is_stale (bare));
  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      test_write_text ("a.mtl", cases[i][0]);

      g_autoptr (WgAsset) asset = load (obj);
      test_assert_contains (get_only_problem (asset), cases[i][1]);
      g_assert_cmpuint (asset->mesh->triangles->len, ==, 2);
    }

  g_autoptr (WgAsset) whole = load (obj);
  g_assert_false (wg_asset_is_stale (whole));
  test_write_text ("a.mtl", "newmtl m\n");
  g_assert_true (wg_asset_is_stale (whole));
}

static void
test_import (void)
{
  const char *text = "mtllib a.mtl\n" VERTICES "v 100 0 0\nusemtl m\n" LEFT,
             *obj = test_write_text ("away/pair.obj", text);

  write_picture ("away/rows.png");
  test_write_text ("away/a.mtl", "newmtl m\nKd 1 0 0\nmap_Kd rows.png\n");
  test_write_text ("host/models/Pair.obj", VERTICES RIGHT);

  const char *path = test_write_world ("{'Type':'cube'}");
  g_autoptr (WgScene) scene = test_open_scene (NULL);
  g_auto (WgImport) import = { NULL };
  g_assert_true (wg_scene_import (scene, obj, &import, NULL));
  g_assert_cmpfloat_with_epsilon (import.scale, 0.02, 1e-9);
  g_assert_cmpstr (wg_json_get_text (import.json, "Mesh"), ==, "pair-2");
  g_assert_cmpstr (wg_json_get_text (import.json, "Color"), ==, "#FF0000");

  /* The original may go before the scene is saved. */
  g_autoptr (WgNovaWorld) world =
      wg_nova_world_put (scene->world, wg_nova_object_new (import.json));
  g_autoptr (WgScene) edited = wg_scene_derive (scene, world, import.mesh);
  g_assert_no_errno (g_unlink (obj));
  g_autoptr (WgScene) checked = wg_scene_new (path, world, edited);
  g_assert_true (wg_scene_save (checked, path, NULL, NULL));

  g_autoptr (GBytes) copy = test_read (test_path ("host/models/pair-2.obj"));
  g_assert_cmpmem (g_bytes_get_data (copy, NULL), g_bytes_get_size (copy), text, strlen (text));

  g_autoptr (WgScene) saved = test_open_scene (NULL), followed = test_open_scene (checked);
  const WgNovaObject *object = saved->world->objects->pdata[1];
  g_assert_cmphex (wg_scene_get_face_texture (saved, object, 0)->image->colours[1], ==, GREEN);
  g_assert_false (wg_scene_get_asset (followed, object, WG_ASSET_MESH)->is_unsaved);

  g_autoptr (GError) error = NULL;
  g_assert_false (wg_scene_import (scene, test_path ("away/a.mtl"), &(WgImport){ NULL }, &error));
  test_assert_contains (error->message, "no vertices");
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/obj-materials/materials", test_materials);
  g_test_add_func ("/obj-materials/vertex-colours", test_vertex_colours);
  g_test_add_func ("/obj-materials/what-is-missing", test_what_is_missing);
  g_test_add_func ("/obj-materials/import", test_import);
  return g_test_run ();
}
