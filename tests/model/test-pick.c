/* The picker, against a search of every triangle, and in each of its rules. */
#include "model/wg-pick.h"
#include "support/test-support.h"

static WgVector
random_vector (GRand *rand, double reach)
{
  WgVector vector;

  vector.x = g_rand_double_range (rand, -reach, reach);
  vector.y = g_rand_double_range (rand, -reach, reach);
  vector.z = g_rand_double_range (rand, -reach, reach);
  return vector;
}

/* Each triangle's face is its number. */
static WgMesh *
make_heap (GRand *rand, guint count)
{
  WgMesh *mesh = wg_mesh_new (0);

  for (guint face = 0; face < count; face++)
    {
      WgVector centre = random_vector (rand, 10);
      WgVertex corners[3];

      for (int i = 0; i < 3; i++)
        {
          WgVector at = wg_vector_add (centre, random_vector (rand, count > 100 ? 1.5 : 12));

          corners[i] = (WgVertex){ { at.x, at.y, at.z } };
        }
      if (face % 97 == 96)
        corners[1].position[face % 3] = face % 2 ? NAN : INFINITY;
      wg_mesh_add_polygon (mesh, corners, 3, WG_ANTICLOCKWISE, (int) face);
    }
  return mesh;
}

/* It meets the triangle's plane, and then asks on which side of each edge that point lies. */
static double
meet (const WgPart *part, guint triangle, const WgRay *ray)
{
  WgVector at[3];

  for (int i = 0; i < 3; i++)
    at[i] = wg_transform_apply (&part->transform,
                                wg_vector (wg_mesh_get_corner_position (part->mesh, triangle, i)));

  WgVector normal = wg_axes_find_normal (WG_AXES_Z_UP, at);
  double distance = wg_vector_dot (normal, wg_vector_subtract (at[0], ray->origin)) /
                    wg_vector_dot (normal, ray->direction);
  gboolean meets = distance > 0 && wg_vector_dot (normal, ray->direction) < 0;
  for (int i = 0; i < 3 && meets; i++)
    meets = wg_vector_dot (
                normal,
                wg_vector_cross (wg_vector_subtract (at[(i + 1) % 3], at[i]),
                                 wg_vector_subtract (wg_ray_get_point (ray, distance), at[i]))) > 0;
  return meets ? distance : INFINITY;
}

static void
test_against_every_triangle (void)
{
  /* These fill one box of the hierarchy exactly, overfill it, and need several levels. */
  static const guint counts[] = { 1, 8, 9, 64, 65, 3000 };
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);
  WgTransform skewed = { { { 0.6, 0.8, 0 }, { -0.8, 0.6, 0 }, { 0, 0.2, 1 } },
                         { 2, -0.5, 1 },
                         { 3, -2, 1 } };

  for (gsize i = 0; i < G_N_ELEMENTS (counts); i++)
    {
      g_autoptr (WgMesh) mesh = make_heap (rand, counts[i]);
      g_autoptr (WgModel) model = wg_model_new (WG_AXES_Z_UP);
      int n_hits = 0;

      wg_model_add_material (model, &(WgMaterial){ NULL });
      wg_model_add_part (model, &(WgPart){ NULL, 0, mesh, WG_IDENTITY });
      wg_model_add_part (model, &(WgPart){ NULL, 1, mesh, skewed });
      for (int j = 0; j < (counts[i] > 100 ? 400 : 4000); j++)
        {
          WgRay ray = { random_vector (rand, 15) };
          WgHit expected = { .distance = INFINITY }, hit = expected;

          ray.direction = j % 8 == 0 ? (WgVector){ 0, 0, -2 }
                                     : wg_vector_subtract (random_vector (rand, 8), ray.origin);
          for (guint k = 0; k < 2 * counts[i]; k++)
            {
              double distance = meet (&g_array_index (model->parts, WgPart, k % 2), k / 2, &ray);

              if (distance < expected.distance)
                expected = (WgHit){ (int) k % 2, (int) k / 2, distance };
            }
          g_assert_cmpint (wg_model_pick (model, &ray, &hit), ==, expected.distance < INFINITY);
          g_assert_cmpint (hit.part, ==, expected.part);
          g_assert_cmpint (hit.face, ==, expected.face);
          if (expected.distance < INFINITY)
            g_assert_cmpfloat_with_epsilon (hit.distance, expected.distance, 1e-9);
          n_hits += expected.distance < INFINITY;
        }
      g_assert_cmpint (n_hits, >, 0);
    }
}

/* Two squares in the planes x = 1 and x = 2, which face the origin if Z is up and right-handed. */
static WgModel *
make_walls (WgAxes axes, WgMaterialFlags near_flags, gboolean hides_near)
{
  static const WgVertex square[] = { { { 0, 1, -1 }, { 0, 1 } },
                                     { { 0, -1, -1 }, { 1, 1 } },
                                     { { 0, -1, 1 }, { 1, 0 } },
                                     { { 0, 1, 1 }, { 0, 0 } } };
  g_autoptr (WgMesh) mesh = wg_mesh_new (WG_VERTEX_UV);
  WgModel *model = wg_model_new (axes);

  wg_mesh_add_polygon (mesh, square, 4, WG_ANTICLOCKWISE, 7);
  for (int x = 1; x <= 2; x++)
    {
      WgPart part = { NULL, x, mesh, WG_IDENTITY, x - 1, x == 1 && hides_near };

      part.transform.origin.x = x;
      wg_model_add_material (model, &(WgMaterial){ .flags = x == 1 ? near_flags : 0, .marks = x });
      wg_model_add_part (model, &part);
    }
  return model;
}

static void
test_rules (void)
{
  static const struct
  {
    WgAxes axes;
    WgMaterialFlags flags;
    gboolean is_hidden;
    int from_front, from_behind;
  } cases[] = {
    { WG_AXES_Z_UP, 0, FALSE, 1, 0 },
    { WG_AXES_Z_UP, WG_MATERIAL_TWO_SIDED, FALSE, 1, 1 },
    { WG_AXES_Z_UP, WG_MATERIAL_INVISIBLE, FALSE, 2, 0 },
    { WG_AXES_Z_UP, 0, TRUE, 2, 0 },
    { WG_AXES_Z_UP_LEFT_HANDED, 0, FALSE, 0, 2 },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (WgModel) model = make_walls (cases[i].axes, cases[i].flags, cases[i].is_hidden);
      WgHit front = { 0 }, behind = { 0 };

      /* Both rays run along the edge between the two triangles. */
      wg_model_pick (model, &(WgRay){ { 0, 0.5, -0.5 }, { 1, 0, 0 } }, &front);
      wg_model_pick (model, &(WgRay){ { 3, 0.5, -0.5 }, { -1, 0, 0 } }, &behind);
      g_assert_cmpint (front.part, ==, cases[i].from_front);
      g_assert_cmpint (behind.part, ==, cases[i].from_behind);

      const WgHit *hit = front.part != 0 ? &front : &behind;
      g_assert_cmpint (hit->face, ==, 7);
      g_assert_cmpuint (hit->marks, ==, hit->part);
      g_assert_cmpfloat (hit->point.x, ==, hit->part);
      g_assert_cmpfloat (hit->normal.x, ==, hit == &front ? -1 : 1);
      g_assert_cmpfloat_with_epsilon (hit->uv[0], 0.25, 1e-9);
      g_assert_cmpfloat_with_epsilon (hit->uv[1], 0.75, 1e-9);
    }
}

/* It is the later that the renderers show. A part may be flattened, and so have no inverse. */
static void
test_ties (void)
{
  g_autoptr (WgModel) model = make_walls (WG_AXES_Z_UP, 0, FALSE);
  WgPart *later = &g_array_index (model->parts, WgPart, 1);
  WgHit hit;

  later->transform.origin.x = 1;
  later->transform.scale[0] = 0;
  g_assert_true (wg_model_pick (model, &(WgRay){ { 0, 0.25, 0.5 }, { 1, 0, 0 } }, &hit));
  g_assert_cmpint (hit.part, ==, 2);
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/pick/against-every-triangle", test_against_every_triangle);
  g_test_add_func ("/pick/rules", test_rules);
  g_test_add_func ("/pick/ties", test_ties);
  return g_test_run ();
}
