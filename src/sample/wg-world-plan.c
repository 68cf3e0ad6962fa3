#include "sample/wg-world-plan.h"

WgVector
wg_face_plan_get_edge (const WgFacePlan *face, int axis)
{
  return wg_vector_subtract (face->corners[1 + axis], face->corners[0]);
}

WgVector
wg_face_plan_get_point (const WgFacePlan *face,
                        const WgWorldPlan *world,
                        double across,
                        double down)
{
  WgVector point = wg_vector_add_scaled (
      wg_vector_add_scaled (face->corners[0], wg_face_plan_get_edge (face, 0), across),
      wg_face_plan_get_edge (face, 1), down);

  if (world != NULL && face->cells > 0)
    point.z = world->height (point.x, point.y);
  return point;
}

WgVector
wg_face_plan_get_normal (const WgFacePlan *face)
{
  return wg_vector_unit (
      wg_vector_cross (wg_face_plan_get_edge (face, 1), wg_face_plan_get_edge (face, 0)));
}

void
wg_face_plans_add_box (
    GArray *faces, WgVector mins, WgVector maxs, gboolean is_room, WgFacePlan style)
{
  /* Bit N of a corner chooses the upper end of axis N. The top comes last. */
  static const int sides[6][3] = { { 4, 5, 0 }, { 5, 7, 1 }, { 7, 6, 3 },
                                   { 6, 4, 2 }, { 0, 1, 2 }, { 6, 7, 4 } };

  g_return_if_fail (faces != NULL);

  for (int side = 0; side < 6; side++)
    {
      const int *own = sides[side], mirrored[] = { own[1], own[0], own[0] ^ own[1] ^ own[2] };

      for (int i = 0; i < 3; i++)
        {
          int corner = is_room ? mirrored[i] : own[i];

          style.corners[i] = (WgVector){ (corner & 1 ? maxs : mins).x, (corner & 2 ? maxs : mins).y,
                                         (corner & 4 ? maxs : mins).z };
        }
      g_array_append_val (faces, style);
    }
}
