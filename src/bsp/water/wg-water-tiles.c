#include "bsp/water/wg-water-tiles.h"

#include "base/wg-limits.h"

#include <glib/gi18n.h>
#include <math.h>

static const WgWaterPoint *
get_corner (const WgWaterBody *body, const WgWaterTriangle *triangle, int corner)
{
  return &g_array_index (body->vertices, WgWaterPoint, triangle->vertices[corner]);
}

gboolean
wg_water_point_is_usable (const WgWaterPoint *point)
{
  g_return_val_if_fail (point != NULL, FALSE);

  const float *at = point->position;

  return fabsf (at[0]) + fabsf (at[1]) + fabsf (at[2]) < WG_MAX_COORDINATE &&
         isfinite (point->uv[0]) && isfinite (point->uv[1]);
}

static void
make_triangles (WgWaterBody *body, GArray *indices)
{
  guint n_beyond = 0, first_beyond = 0, n_unusable = 0;

  for (guint at = 0; at + 3 <= indices->len; at += 3)
    {
      WgWaterTriangle triangle = { at, .tile = -1 };
      gboolean there = TRUE;

      for (int i = 0; i < 3; i++)
        {
          triangle.vertices[i] = g_array_index (indices, guint16, at + i);
          there = there && triangle.vertices[i] < body->vertices->len;
          if (triangle.vertices[i] >= body->record.num_vertices && n_beyond++ == 0)
            first_beyond = body->record.first_index + at + i;
        }
      if (!there)
        continue;

      const WgWaterPoint *a = get_corner (body, &triangle, 0), *b = get_corner (body, &triangle, 1),
                         *c = get_corner (body, &triangle, 2);
      if (!wg_water_point_is_usable (a) || !wg_water_point_is_usable (b) ||
          !wg_water_point_is_usable (c))
        {
          n_unusable++;
          continue;
        }
      body->area += fabs (((double) b->position[0] - a->position[0]) *
                              ((double) c->position[1] - a->position[1]) -
                          ((double) c->position[0] - a->position[0]) *
                              ((double) b->position[1] - a->position[1])) /
                    2;
      g_array_append_val (body->triangles, triangle);
    }
  if (n_beyond > 0)
    wg_water_body_warn (body,
                        _ ("Indices that are not below its %u vertices: %u, the first at record "
                           "%u. Their triangles are left out."),
                        body->record.num_vertices, n_beyond, first_beyond);
  if (n_unusable > 0)
    wg_water_body_warn (
        body, _ ("Triangles left out for a position or UV that is too large, or not a number: %u."),
        n_unusable);
}

static void
measure_grid (WgWaterBody *body)
{
  const WgWaterRecord *record = &body->record;
  double columns = ceil (((double) record->maxs[0] - record->mins[0]) / record->node_size - 1e-3);
  double rows = ceil (((double) record->maxs[1] - record->mins[1]) / record->node_size - 1e-3);

  if (record->node_size > 0 && columns >= 1 && rows >= 1 &&
      columns * rows <= WG_MAX_WATER_GRID_CELLS)
    {
      body->columns = columns;
      body->rows = rows;
    }
}

/* The key is equal for points in one cell. Off the grid, it is equal for points in one world unit.
 */
static gint64
get_cell_key (const WgWaterBody *body, const float *position)
{
  int column, row;

  if (wg_water_body_find_cell (body, position, &column, &row))
    return -1 - (column + (gint64) row * body->columns);
  return (gint64) fmax (0, fmin (position[0] + 1e9 + 0.5, 2e9)) * G_MAXINT +
         (gint64) fmax (0, fmin (position[1] + 1e9 + 0.5, 2e9));
}

static void
add_to_tile (const WgWaterBody *body, WgWaterTile *tile, guint index)
{
  const WgWaterTriangle *triangle = &g_array_index (body->triangles, WgWaterTriangle, index);

  tile->triangles[tile->n_triangles++] = index;
  for (int i = 0; i < 3; i++)
    {
      const WgWaterPoint *point = get_corner (body, triangle, i);
      char look = point->colour == WG_WATER_WHITE  ? 'W'
                  : point->colour == WG_WATER_BLUE ? 'B'
                                                   : '?';
      gboolean first = tile->n_vertices == 0;
      guint known = 0;

      while (known < tile->n_vertices && tile->vertices[known] != triangle->vertices[i])
        known++;
      if (known == tile->n_vertices)
        tile->vertices[tile->n_vertices++] = triangle->vertices[i];
      tile->look = first || tile->look == look ? look : '?';
      for (int axis = 0; axis < 2; axis++)
        {
          tile->uv_min[axis] = first ? point->uv[axis] : MIN (tile->uv_min[axis], point->uv[axis]);
          tile->uv_max[axis] = first ? point->uv[axis] : MAX (tile->uv_max[axis], point->uv[axis]);
        }
    }
}

/* The order of the records is unknown, so triangles find their centres by position: either half of
 * a square has the whole square for its bounding box. */
static void
make_tiles (WgWaterBody *body, GArray *centres)
{
  g_autofree gint64 *keys = g_new (gint64, centres->len + 1);
  g_autoptr (GHashTable) by_place = g_hash_table_new (g_int64_hash, g_int64_equal);

  g_array_set_size (body->tiles, centres->len);
  for (guint i = centres->len; i-- > 0;)
    {
      WgWaterTile *tile = &g_array_index (body->tiles, WgWaterTile, i);

      *tile = (WgWaterTile){ g_array_index (centres, WgWaterPoint, i), .look = '?' };
      keys[i] = get_cell_key (body, tile->centre.position);
      g_hash_table_insert (by_place, &keys[i], tile);
    }
  for (guint i = 0; i < body->triangles->len; i++)
    {
      WgWaterTriangle *triangle = &g_array_index (body->triangles, WgWaterTriangle, i);
      float middle[2];

      for (int axis = 0; axis < 2; axis++)
        {
          float a = get_corner (body, triangle, 0)->position[axis],
                b = get_corner (body, triangle, 1)->position[axis],
                c = get_corner (body, triangle, 2)->position[axis];
          middle[axis] = fminf (a, fminf (b, c)) / 2 + fmaxf (a, fmaxf (b, c)) / 2;
        }

      gint64 key = get_cell_key (body, middle);
      WgWaterTile *tile = g_hash_table_lookup (by_place, &key);
      if (tile == NULL || tile->n_triangles == G_N_ELEMENTS (tile->triangles))
        continue;
      triangle->tile = tile - (WgWaterTile *) body->tiles->data;
      add_to_tile (body, tile, i);
    }
}

void
wg_water_body_make_tiles (WgWaterBody *body, GArray *centres, GArray *indices)
{
  g_return_if_fail (body != NULL && centres != NULL && indices != NULL);

  measure_grid (body);
  make_triangles (body, indices);
  make_tiles (body, centres);
}
