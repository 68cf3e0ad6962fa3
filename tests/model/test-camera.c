/* The camera's moves, which must feel the same in every kind of space. */
#include "render/wg-projection.h"
#include "support/test-support.h"

static const WgAxes all_axes[] = { WG_AXES_Z_UP, WG_AXES_Z_UP_LEFT_HANDED, WG_AXES_Y_UP };

static void
assert_near (WgVector a, WgVector b)
{
  g_assert_cmpfloat (wg_vector_length (wg_vector_subtract (a, b)), <, 1e-9);
}

/* The middle of the screen is (0, 0). */
static void
assert_seen_at (const WgCamera *camera, WgVector point, int x_sign, int y_sign)
{
  WgEye eye = wg_camera_get_eye (camera);
  WgProjection projection = wg_projection_look (&eye, 1, 1000, 0.5, 0.5, 500);
  int x, y;

  g_assert_true (wg_projection_locate (&projection, point, &x, &y));
  g_assert_cmpint ((x > 0) - (x < 0), ==, x_sign);
  g_assert_cmpint ((y > 0) - (y < 0), ==, y_sign);
}

static void
test_axes (void)
{
  static const WgVector ups[] = { { 0, 0, 1 }, { 0, 0, 1 }, { 0, 1, 0 } },
                        rights[] = { { 0, -1, 0 }, { 0, 1, 0 }, { 0, 0, 1 } };

  for (gsize i = 0; i < G_N_ELEMENTS (all_axes); i++)
    {
      WgCamera camera = { all_axes[i] };
      WgEye eye = wg_camera_get_eye (&camera);

      assert_near (eye.forward, (WgVector){ 1, 0, 0 });
      assert_near (eye.up, ups[i]);
      assert_near (eye.right, rights[i]);
      wg_camera_look_along (&camera, (WgVector){ -1, 2, 3 });
      assert_near (wg_camera_get_eye (&camera).forward, wg_vector_unit ((WgVector){ -1, 2, 3 }));
    }
}

static void
test_flying (void)
{
  const WgVector ahead = { 100, 0, 0 };

  for (gsize i = 0; i < G_N_ELEMENTS (all_axes); i++)
    {
      WgCamera turned = { all_axes[i] }, moved = turned;

      wg_camera_turn (&turned, 0.3, 0.2);
      assert_near (turned.position, (WgVector){ 0 });
      assert_seen_at (&turned, ahead, -1, 1);
      wg_camera_move (&moved, 10, -5, -5);
      assert_seen_at (&moved, ahead, 1, -1);
      wg_camera_turn (&turned, 0, 9);
      g_assert_cmpfloat (turned.pitch, <, G_PI_2);
    }
}

static void
test_orbiting (void)
{
  const WgVector pivot = { 30, -20, 10 };

  for (gsize i = 0; i < G_N_ELEMENTS (all_axes); i++)
    {
      WgCamera camera = { all_axes[i], .orbits = TRUE };

      wg_camera_look_at (&camera, pivot, 200);
      wg_camera_turn (&camera, 2, -0.7);
      assert_seen_at (&camera, pivot, 0, 0);
      wg_camera_approach (&camera, 1000);
      assert_seen_at (&camera, pivot, 0, 0);
      g_assert_cmpfloat (camera.distance, <, 10);
      g_assert_cmpfloat_with_epsilon (
          wg_vector_length (wg_vector_subtract (camera.position, pivot)), camera.distance, 1e-9);
    }
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/camera/axes", test_axes);
  g_test_add_func ("/camera/flying", test_flying);
  g_test_add_func ("/camera/orbiting", test_orbiting);
  return g_test_run ();
}
