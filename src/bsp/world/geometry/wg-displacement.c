#include "bsp/world/geometry/wg-displacement.h"

#define HIGHEST_POWER 4

enum
{
  INFO_START,
  INFO_FIRST_VERTEX,
  INFO_POWER,
};

void
wg_displacement_load (WgRecordArray *infos,
                      WgRecordArray *vertices,
                      const WgBsp *bsp,
                      WgProblems *problems)
{
  wg_record_array_load (infos, bsp, "DISPLACEMENT_INFO", "start first_vertex power", problems);
  wg_record_array_load (vertices, bsp, "DISPLACEMENT_VERTICES", "direction", problems);
}

/* The grid begins at the corner that is nearest to `start`. */
static void
take_corners (WgFaceShape *shape, WgVector start, WgVertex corners[4])
{
  double least = INFINITY;
  int nearest = 0;

  for (int i = 0; i < 4; i++)
    {
      double distance = wg_vector_length (
          wg_vector_subtract (wg_vector (wg_face_shape_get_vertex (shape, i)->position), start));

      if (distance < least)
        least = distance, nearest = i;
    }
  for (int i = 0; i < 4; i++)
    corners[i] = *wg_face_shape_get_vertex (shape, (nearest + i) % 4);
  wg_face_shape_reset (shape);
}

/* `move` is a direction and then a distance. The texture stays where the flat face has it. */
static void
add_vertex (WgFaceShape *shape, const WgVertex corners[4], double a, double b, const float move[4])
{
  const double weights[] = { (1 - b) * (1 - a), (1 - b) * a, b * a, b * (1 - a) };
  WgVector position = wg_vector_scale (wg_vector (move), move[3]);
  double u = 0, v = 0;

  for (int i = 0; i < 4; i++)
    {
      position = wg_vector_add_scaled (position, wg_vector (corners[i].position), weights[i]);
      u += corners[i].uv[0] * weights[i];
      v += corners[i].uv[1] * weights[i];
    }
  *wg_face_shape_add_vertex (shape) = (WgVertex){
    { position.x, position.y, position.z },
    { u, v },
    .light_uv = { b, a },
    .colour = corners[0].colour,
  };
}

/* The diagonal alternates from cell to cell. */
static void
add_cell (WgFaceShape *shape, guint k, guint row)
{
  gboolean is_even = k % 2 == 0;

  wg_face_shape_add_triangle (shape, k, k + row, is_even ? k + row + 1 : k + 1);
  if (is_even)
    wg_face_shape_add_triangle (shape, k, k + row + 1, k + 1);
  else
    wg_face_shape_add_triangle (shape, k + 1, k + row, k + row + 1);
}

WgFaceFault
wg_displacement_apply (const WgRecordArray *infos,
                       const WgRecordArray *vertices,
                       gint64 index,
                       WgFaceShape *shape)
{
  if (!wg_record_array_has (infos, index, 1))
    return WG_FAULT_INDEX;

  gint64 power = wg_record_array_get (infos, index, INFO_POWER, 0),
         first = wg_record_array_get (infos, index, INFO_FIRST_VERTEX, 0);
  if (shape->vertices->len != 4 || power < 0 || power > HIGHEST_POWER)
    return WG_FAULT_DISPLACEMENT;

  guint cells = 1U << power, row = cells + 1;
  if (!wg_record_array_has (vertices, first, (gint64) row * row))
    return WG_FAULT_INDEX;

  WgVertex corners[4];
  float start[3], move[4];
  wg_record_array_get_floats (infos, index, INFO_START, start, 3);
  take_corners (shape, wg_vector (start), corners);
  for (guint i = 0; i < row; i++)
    for (guint j = 0; j < row; j++)
      {
        guint k = i * row + j;

        wg_record_array_get_floats (vertices, first + k, 0, move, 4);
        add_vertex (shape, corners, (double) i / cells, (double) j / cells, move);
        if (i < cells && j < cells)
          add_cell (shape, k, row);
      }
  return WG_FAULT_NONE;
}
