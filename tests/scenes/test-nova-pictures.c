/* Rays, samples and whole frames of the reference corpus's scenes, against Nova's. */
#include "base/wg-path.h"
#include "render/cpu/wg-cpu-facets.h"
#include "render/wg-facets-model.h"
#include "scenes/view/wg-scene-model.h"
#include "scenes/view/wg-scene-view.h"
#include "support/test-cli.h"

#define BACKGROUND_ID 255

static double
cell (GPtrArray *table, guint row, const char *column)
{
  return (float) g_ascii_strtod (test_cell (table, row, column), NULL);
}

static WgVector
cell_vector (GPtrArray *table, guint row, const char *prefix)
{
  g_autofree char *x = g_strconcat (prefix, "x", NULL), *y = g_strconcat (prefix, "y", NULL),
                  *z = g_strconcat (prefix, "z", NULL);

  return (WgVector){ cell (table, row, x), cell (table, row, y), cell (table, row, z) };
}

static WgColour
cell_colour (GPtrArray *table, guint row)
{
  return GUINT32_SWAP_LE_BE ((guint32) g_ascii_strtoull (test_cell (table, row, "rgba"), NULL, 16));
}

static double
measure (WgVector a, WgVector b)
{
  return wg_vector_length (wg_vector_subtract (a, b));
}

static int
find_difference (WgColour a, WgColour b)
{
  int most = 0;

  for (int shift = 0; shift < 32; shift += 8)
    most = MAX (most, abs ((int) (a >> shift & 255) - (int) (b >> shift & 255)));
  return most;
}

static WgScene *
open_world (const char *name)
{
  g_autofree char *path =
      g_strdup_printf ("%s/%s.json", test_shared ("corpus/scenes/worlds"), name);
  g_autoptr (WgSource) source = wg_source_open (path, NULL);

  return wg_scene_open (source, NULL, NULL, NULL);
}

/* One object, number 1, at the origin and turned as the row says. */
static WgScene *
make_turned (WgNovaType type, GPtrArray *table, guint row)
{
  WgVector turn = cell_vector (table, row, "rot_");
  g_autoptr (WgNovaObject) plain = wg_nova_object_new_of_type (type, 1);
  g_autoptr (WgNovaWorld) empty = wg_nova_world_new (),
                          world = wg_nova_world_put (
                              empty, wg_nova_object_with (
                                         plain, "Rotation",
                                         wg_nova_vector_new ((float[]){ turn.x, turn.y, turn.z })));

  return wg_scene_new ("", world, NULL);
}

/* The ray can meet only that one object. */
static gboolean
cast (const WgScene *scene, const WgNovaObject *object, WgVector from, WgVector along, WgHit *hit)
{
  g_autoptr (WgModel) model = wg_model_new (WG_AXES_Y_UP);
  WgPart part;

  g_assert_true (wg_scene_get_part (scene, object, &part));
  wg_scene_add_part (model, scene, object, &part, FALSE, WG_BLEND_REPLACE);
  return wg_model_pick (model, &(WgRay){ from, along }, hit);
}

static void
test_sampler (void)
{
  GPtrArray *table = test_shared_table ("expected/scenes/sampler.tsv");
  g_autoptr (WgAsset) texture = NULL;

  for (guint row = 0; table != NULL && row < table->len; row++)
    {
      if (texture == NULL || !g_str_equal (texture->name, test_cell (table, row, "texture")))
        {
          g_clear_pointer (&texture, wg_asset_unref);
          texture =
              wg_asset_load (WG_ASSET_TEXTURE, test_shared ("corpus/scenes/worlds/default.json"),
                             test_cell (table, row, "texture"), G_MAXSIZE);
        }

      gboolean smooth = !g_str_equal (test_cell (table, row, "filter"), "nearest");
      WgPaint paint = { smooth ? wg_asset_get_chain (texture) : texture->image, smooth,
                        .pure_corners = TRUE, .mip_height = smooth ? texture->image->height : 0 };
      WgColour ours = wg_cpu_facets_sample (&paint, cell (table, row, "u"), cell (table, row, "v"),
                                            cell (table, row, "level"));
      if (find_difference (ours, cell_colour (table, row)) > smooth)
        g_error ("Row %u gives %08x", row + 2, GUINT32_SWAP_LE_BE (ours));
    }
}

static void
test_level_selection (void)
{
  GPtrArray *table = test_shared_table ("expected/scenes/level-selection.tsv");

  for (guint row = 0; table != NULL && row < table->len; row++)
    {
      double level = wg_mip_choose (cell (table, row, "cone"), cell (table, row, "distance"),
                                    cell (table, row, "cosine"),
                                    cell (table, row, "scale") * cell (table, row, "width"));

      g_assert_cmpfloat_with_epsilon (CLAMP (level, 0, cell (table, row, "level_count") - 1),
                                      cell (table, row, "level"), 1e-5);
    }
}

static void
test_sphere_uvs (void)
{
  GPtrArray *table = test_shared_table ("expected/scenes/sphere-uv.tsv");

  for (guint row = 0; table != NULL && row < table->len; row++)
    {
      g_autoptr (WgScene) scene = make_turned (WG_NOVA_SPHERE, table, row);
      WgVector normal = cell_vector (table, row, "n");
      WgHit hit;

      g_assert_true (cast (scene, scene->world->objects->pdata[0], wg_vector_scale (normal, 2),
                           wg_vector_scale (normal, -1), &hit));
      g_assert_cmpfloat_with_epsilon (remainder (hit.uv[0] - cell (table, row, "u"), 1), 0, 1e-5);
      g_assert_cmpfloat_with_epsilon (hit.uv[1], cell (table, row, "v"), 1e-5);
    }
}

static void
test_camera_rays (void)
{
  GPtrArray *table = test_shared_table ("expected/scenes/camera-rays.tsv");
  WgTheme theme = wg_theme_get (FALSE, 1);

  for (guint row = 0; table != NULL && row < table->len; row++)
    {
      g_autoptr (WgScene) scene = make_turned (WG_NOVA_CAMERA, table, row);
      g_autoptr (WgCanvas) canvas =
          wg_canvas_new (test_cell_int (table, row, "width"), test_cell_int (table, row, "height"),
                         &theme, &(WgZoom){ 0 });
      WgEye eye;
      WgProjection projection =
          wg_scene_camera_look_through (canvas, scene, scene->world->objects->pdata[0], &eye);
      WgRays rays = wg_projection_get_rays (&projection);
      WgVector aim =
          wg_rays_aim (&rays, cell (table, row, "column") + 0.5, cell (table, row, "row") + 0.5);

      g_assert_cmpfloat (measure (wg_vector_unit (aim), cell_vector (table, row, "d")), <, 1e-5);
      g_assert_cmpfloat_with_epsilon (rays.spread, cell (table, row, "cone"), 1e-8);
    }
}

static void
check_hit_colour (const WgScene *scene, const WgNovaObject *object, GPtrArray *table, guint row)
{
  WgHit theirs = { .face = test_cell_int (table, row, "face"),
                   .uv = { cell (table, row, "u"), cell (table, row, "v") } };
  WgMaterial material = wg_scene_get_material (scene, object, theirs.face, FALSE);
  WgPaint paint = wg_paint_for_material (&material);
  double level =
      wg_mip_choose (cell (table, row, "cone"), cell (table, row, "t"),
                     wg_vector_dot (cell_vector (table, row, "n"), cell_vector (table, row, "d")),
                     (double) object->texture_scale * wg_paint_get_params (&paint).width);
  const WgMesh *mesh = wg_scene_get_mesh (scene, object);

  if ((mesh == NULL || (mesh->attributes & WG_VERTEX_UV)) &&
      find_difference (wg_scene_sample_material (&material, theirs.uv, level),
                       cell_colour (table, row)) > (paint.smooth || paint.fade > 0))
    g_error ("Row %u has another colour", row + 2);
}

static void
test_ray_hits (void)
{
  GPtrArray *table = test_shared_table ("expected/scenes/ray-hits.tsv");
  g_autoptr (WgScene) scene = table != NULL ? open_world ("ray-targets") : NULL;

  for (guint row = 0; table != NULL && row < table->len; row++)
    {
      const WgNovaObject *object =
          wg_nova_world_find (scene->world, test_cell_int (table, row, "id"));
      WgHit hit;
      gboolean hits =
          cast (scene, object, cell_vector (table, row, "o"), cell_vector (table, row, "d"), &hit);

      if (hits != test_cell_int (table, row, "hit"))
        g_error ("Row %u is not a %s", row + 2, hits ? "hit" : "miss");
      if (!hits)
        continue;
      g_assert_cmpfloat_with_epsilon (hit.distance, cell (table, row, "t"), 1e-4);
      g_assert_cmpfloat (measure (hit.normal, cell_vector (table, row, "n")), <, 1e-4);
      g_assert_cmpint (hit.face, ==, test_cell_int (table, row, "face"));
      if (object->type != WG_NOVA_PLATFORM)
        g_assert_cmpfloat (
            hypot (hit.uv[0] - cell (table, row, "u"), hit.uv[1] - cell (table, row, "v")), <,
            1e-4);
      check_hit_colour (scene, object, table, row);
    }
}

static gboolean
is_interior (const WgImage *ids, int x, int y)
{
  for (int i = 0; i < 9; i++)
    if (wg_image_get_colour (ids, CLAMP (x + i % 3 - 1, 0, ids->width - 1),
                             CLAMP (y + i / 3 - 1, 0, ids->height - 1)) !=
        wg_image_get_colour (ids, x, y))
      return FALSE;
  return TRUE;
}

static WgImage *
load_frame (const char *world, const char *kind)
{
  g_autofree char *path =
      g_strdup_printf ("%s/%s.%s.png", test_shared ("expected/scenes/frames"), world, kind);

  return test_load_png (path);
}

static void
test_frame (gconstpointer name)
{
  if (test_shared ("expected/scenes/frames") == NULL)
    return;

  g_autoptr (WgScene) scene = open_world (name);
  test_expect (0, test_run ("render", scene->path, "--camera", "view", "--unlit", "--size",
                            "320x240", "--backend", "cpu", "-o", test_path ("out.png")));

  g_autoptr (WgImage) ours = test_load_png (test_path ("out.png")),
                      theirs = load_frame (name, "surface"), ids = load_frame (name, "ids");
  double inside[BACKGROUND_ID + 1] = { 0 }, agreeing[BACKGROUND_ID + 1] = { 0 }, whole = 0,
                                worst = 1;
  for (int y = 0; y < ours->height; y++)
    for (int x = 0; x < ours->width; x++)
      {
        gboolean agrees = find_difference (wg_image_get_colour (ours, x, y),
                                           wg_image_get_colour (theirs, x, y)) <= 2;
        int id = WG_RED (wg_image_get_colour (ids, x, y));

        whole += agrees / (double) wg_image_count_texels (ours);
        inside[id] += is_interior (ids, x, y);
        agreeing[id] += is_interior (ids, x, y) && agrees;
      }
  for (int id = 0; id <= BACKGROUND_ID; id++)
    {
      const WgNovaObject *object = wg_nova_world_find (scene->world, id);
      const WgMesh *mesh = object != NULL ? wg_scene_get_mesh (scene, object) : NULL;

      if (inside[id] > 0 && (mesh == NULL || (mesh->attributes & WG_VERTEX_UV)))
        worst = fmin (worst, agreeing[id] / inside[id]);
    }
  g_test_message ("%.2f%% of the frame agrees, and %.2f%% of the worst object's inside",
                  100 * whole, 100 * worst);
  g_assert_cmpfloat (whole, >=, 0.97);
  g_assert_cmpfloat (worst, >=, 0.97);
}

int
main (int argc, char **argv)
{
  static const char *const worlds[] = { "alpha-and-fade", "anchors",         "distance",
                                        "everything",     "faces",           "fallbacks",
                                        "scales",         "shapes-bilinear", "shapes-mipmapped",
                                        "shapes-nearest" };

  test_init (&argc, &argv);
  g_test_add_func ("/nova-pictures/sampler", test_sampler);
  g_test_add_func ("/nova-pictures/level-selection", test_level_selection);
  g_test_add_func ("/nova-pictures/sphere-uvs", test_sphere_uvs);
  g_test_add_func ("/nova-pictures/camera-rays", test_camera_rays);
  g_test_add_func ("/nova-pictures/ray-hits", test_ray_hits);
  for (gsize i = 0; i < G_N_ELEMENTS (worlds); i++)
    {
      g_autofree char *path = g_strconcat ("/nova-pictures/frames/", worlds[i], NULL);

      g_test_add_data_func (path, worlds[i], test_frame);
    }
  return g_test_run ();
}
