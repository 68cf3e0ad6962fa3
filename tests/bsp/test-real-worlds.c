/* Real maps in 3D, against the tables and the pictures of another reader. */
#include "bsp/world/wg-map-world.h"
#include "files/wg-file.h"
#include "image/wg-resample.h"
#include "support/test-cli.h"

/* In levels of 255, as the mean over two pictures that are reduced to an eighth. */
#define MOST_DIFFERENCE 2.0

static const char *
find_map (GPtrArray *table, guint row)
{
  g_autofree char *path = g_strconcat ("corpus/", test_cell (table, row, "file"), NULL);

  return test_shared (g_strdelimit (path, ":", '/'));
}

static void
check_number (JsonObject *object, GPtrArray *table, guint row, const char *name)
{
  const char *text = test_cell (table, row, name);
  double expected = g_ascii_strtod (text, NULL);

  if (g_str_equal (text, "-"))
    g_assert_true (object == NULL || json_object_get_null_member (object, name));
  else
    g_assert_cmpfloat_with_epsilon (json_object_get_double_member (object, name), expected,
                                    0.02 + (strstr (name, "area") != NULL ? expected / 1e5 : 0));
}

/* Grey samples count three times, as red, green and blue. */
static char *
hash_light (const char *path)
{
  g_autoptr (WgContext) context = wg_context_new (NULL);
  g_autoptr (WgSource) source = wg_file_open (path, NULL);
  g_autoptr (WgBsp) bsp = wg_bsp_load (source, NULL, NULL, NULL);
  g_autoptr (WgMapGeometry) geometry = wg_map_geometry_load (bsp, NULL, NULL, NULL);
  g_autoptr (WgMapLight) light = wg_map_world_load_light (geometry, context, NULL);
  g_autoptr (GBytes) lump = wg_location_read (&light->data, NULL);
  g_autoptr (GByteArray) samples = g_byte_array_new ();

  for (guint i = 0; i < geometry->faces->len; i++)
    {
      const WgMapFace *face = wg_map_geometry_get_face (geometry, i);
      const WgLightTile *tile = wg_map_light_get_tile (light, i);

      if (tile == NULL || face->model != 0 || face->kind != WG_FACE_DRAWN)
        continue;

      const guint8 *bytes = (const guint8 *) g_bytes_get_data (lump, NULL) + tile->block->offset;
      guint repeats = tile->block->encoding == WG_LIGHT_GREY ? 3 : 1;
      for (guint64 j = 0; j < repeats * wg_light_block_count_bytes (tile->block); j++)
        g_byte_array_append (samples, &bytes[j / repeats], 1);
    }
  return test_hash (samples->data, samples->len);
}

static void
test_totals (void)
{
  static const char *const totals[] = {
    "faces", "drawn", "sky",   "hidden", "triangles", "area",  "curved",       "curved_area",
    "min_x", "min_y", "min_z", "max_x",  "max_y",     "max_z", "light_samples"
  };
  static const char *const camera[] = { "eye_x", "eye_y", "eye_z", "yaw" };
  GPtrArray *table = test_shared_table ("expected/worlds/maps.tsv");

  for (guint row = 0; table != NULL && row < table->len; row++)
    {
      g_test_message ("%s", test_cell (table, row, "file"));

      JsonObject *report =
                     test_expect (0, test_run ("surfaces", find_map (table, row), "--json"))->json,
                 *start = json_object_get_object_member (report, "start");
      g_autofree char *hash = g_str_equal (test_cell (table, row, "light_sha256"), "-")
                                  ? NULL
                                  : hash_light (find_map (table, row));

      for (gsize i = 0; i < G_N_ELEMENTS (totals); i++)
        check_number (json_object_get_object_member (report, "totals"), table, row, totals[i]);
      for (gsize i = 0; i < G_N_ELEMENTS (camera); i++)
        check_number (start, table, row, camera[i]);
      g_assert_cmpstr (start != NULL ? json_object_get_string_member (start, "classname") : "-", ==,
                       test_cell (table, row, "start"));
      g_assert_cmpstr (hash ?: "-", ==, test_cell (table, row, "light_sha256"));
    }
}

static void
test_materials (void)
{
  GPtrArray *table = test_shared_table ("expected/worlds/materials.tsv");

  for (guint first = 0, row = 0; table != NULL && row < table->len; first = row)
    {
      JsonObject *report =
          test_expect (0, test_run ("surfaces", find_map (table, row), "--json"))->json;

      for (; row < table->len && g_str_equal (find_map (table, row), find_map (table, first));
           row++)
        {
          JsonObject *material =
              test_json_find (report, "materials", "material", test_cell (table, row, "material"));

          g_assert_cmpstr (json_object_get_string_member (material, "image") ?: "-", ==,
                           test_cell (table, row, "image"));
          g_assert_cmpstr (json_object_get_string_member (material, "blend"), ==,
                           test_cell (table, row, "blend"));
          g_assert_cmpint (json_object_get_boolean_member (material, "two_sided"), ==,
                           test_cell_int (table, row, "two_sided"));
        }
      g_assert_cmpuint (test_json_count (report, "materials"), ==, row - first);
    }
}

static WgImage *
load_reduced (const char *path)
{
  g_autoptr (WgImage) image = test_load_png (path);

  return wg_image_shrink (image, image->width / 8);
}

static void
test_pictures (void)
{
  GPtrArray *table = test_shared_table ("expected/worlds/cameras.tsv");

  for (guint row = 0; table != NULL && row < table->len; row++)
    {
#define CELL(name) test_cell (table, row, name)
      g_autofree char *eye = g_strjoin (",", CELL ("eye_x"), CELL ("eye_y"), CELL ("eye_z"),
                                        CELL ("yaw"), CELL ("pitch"), NULL),
                      *size = g_strjoin ("x", CELL ("width"), CELL ("height"), NULL),
                      *name = g_strconcat ("expected/worlds/", CELL ("picture"), NULL);
      double sum = 0;

      test_expect (0, test_run ("render", find_map (table, row), "-o", test_path ("a.png"), "--eye",
                                eye, "--size", size, "--fov", CELL ("fov_x")));

      g_autoptr (WgImage) ours = load_reduced (test_path ("a.png")),
                          theirs = load_reduced (test_shared (name));
      gsize count = 3 * wg_image_count_texels (ours);
      for (gsize i = 0; i < count; i++)
        sum += ABS (wg_channel (ours->colours[i / 3], i % 3) -
                    wg_channel (theirs->colours[i / 3], i % 3));
      g_test_message ("%s differs by %.2f", name, sum / count);
      g_assert_cmpfloat (sum / count, <, MOST_DIFFERENCE);
    }
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/real-worlds/totals", test_totals);
  g_test_add_func ("/real-worlds/materials", test_materials);
  g_test_add_func ("/real-worlds/pictures", test_pictures);
  return g_test_run ();
}
